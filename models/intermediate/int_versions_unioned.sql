-- One row per distinct version of a source's row. Every source has this shape from here on.
select * from {{ ref('stg_plaid__transactions') }}
union all
select * from {{ ref('stg_finicity__transactions') }}
union all
select * from {{ ref('stg_statement__transactions') }}
union all
select * from {{ ref('stg_mx__transactions') }}
union all
select * from {{ ref('stg_enable_banking__transactions') }}
union all
select * from {{ ref('stg_gocardless__transactions') }}
union all
select * from {{ ref('stg_simplefin__transactions') }}
union all
select * from {{ ref('stg_frollo__transactions') }}
union all
select * from {{ ref('stg_bai2__transactions') }}
union all
select * from {{ ref('stg_camt__transactions') }}
union all
select * from {{ ref('stg_mt940__transactions') }}
union all
select * from {{ ref('stg_ofx__transactions') }}
union all
select * from {{ ref('stg_csv__transactions') }}
{% for model_name in var('bankdedup_staging_models', []) -%}
union all
select * from {{ ref(model_name) }}
{% endfor %}
