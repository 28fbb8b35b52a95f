{#
    Version 1 kept no list of what it made, so here it is. Its public views and seeds are taken over. Its other models
    are renamed aside, where they go on answering for the public views until the new ones have been filled.
#}
{% macro retire_version_1_models(raw) %}
    {% set kept = '''
        accounts cashflow_monthly cashflow_summary coverage daily_balances deliveries freshness ledger parity
        review_queue statement_reconciliation stored_transactions streams transactions
        cashflow_patterns repeat_risk source_priority
    '''.split() %}
    {% set retired %}
        ^(statement_findings|classic_(composite_key|coverage_blocks)
        |check_(duplicates_point_to_kept_rows|rows_accounted_for|stored_copy_equals_view|totals_reconcile)
        |stg_(bai2|camt|csv|enable_banking|finicity|frollo|gocardless|mt940|mx|ofx|plaid|simplefin|statement)__transactions
        |stg_deliveries__(applications|claims|files|unnoticed)|stg_people__(account_rules|decisions|roster)
        |stg_policy__(cashflow_patterns|repeat_risk|source_priority)
        |int_(account_(calendar|days|evidence|findings|links|rows)|cashflow_(days|entries|paired)
            |claims(_chained|_judged|_summed)?|equal_rows(_rated)?|repeats_(doubted|settled)|row_(evidence|findings)
            |rows_(flagged|grouped|in_islands|paired_across_days|paired_by_day|placed|pointed)
            |stream_(accounts|coverage|date_bases|lanes|overlaps|pairs|rows|signs|timelines)
            |streams(_claimed|_described|_ranked|_resolved)?|stored_(review_queue|transactions)
            |version_(doubts|fates)|versions_(by_content|by_id|contested|unioned)
            |(coverage|review|statement)_findings|(decided|repeated|settled|suspect|unsettled)_rows
            |balance_anchors|doubled_runs|ledger_by_statement_day|misreadings|policy|proven_balances|roster_streams
            |ruling_pulls|sightings|silences|telling_amounts|tie_breaks|unlisted_versions
        )(__logic)?)$
    {% endset %}
    {% set internal = bankdedup.internal_schema() %}
    declare
        old regclass;
    begin
        {% for node in bankdedup.own_nodes() if node.name in kept %}
            {{ bankdedup.register(node.schema, node.alias, 'r' if node.resource_type == 'seed' else 'v') }}
        {% endfor %}
        alter table if exists "{{ internal }}".repeat_risk add column if not exists currency text;
        for old in
            select oid from pg_class
            where relnamespace = to_regnamespace('"{{ internal }}"') and relkind in ('r', 'v')
                and relname ~ '{{ retired.split() | join }}'
        loop
            {{ bankdedup.retire('old') }}
        end loop;
        drop function if exists
            "{{ internal }}".analyse_application, "{{ internal }}".store_application, "{{ internal }}".notice_inserts;
    end;
{% endmacro %}

{# Only version 1's models read these columns, so they go when those have. #}
{% macro drop_version_1_columns() %}
    {% set raw = bankdedup.raw_schema() %}
    if exists (select from pg_attribute where attrelid = to_regclass('{{ raw }}.source_rows') and attname = 'is_noticed') then
        begin
            alter table {{ raw }}.source_rows drop column is_noticed;
            alter table {{ raw }}.delivery_accounts drop column is_noticed;
        exception when dependent_objects_still_exist or lock_not_available then
            null;
        end;
    end if;
{% endmacro %}
