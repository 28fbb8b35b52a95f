-- One row: a digest of everything besides an application's own data that its stored results depend on.
{% set seeds = [
    policy_seed('repeat_risk'), policy_seed('cashflow_patterns'), policy_seed('category_patterns'),
    ref('bankdedup', 'source_formats'), ref('bankdedup', 'currency_scales'),
] -%}
with rules as (
    select relation_name || rule_digest as rule
    from {{ source('bankdedup', 'built_relations') }}
    where rule_digest is not null
    {% for seed in seeds -%}
    union all
    select cast(row(seed.*) as text) as rule from {{ seed }} as seed
    {% endfor %}
)

select md5(string_agg(rule, '' order by rule collate "C")) as digest from rules
