-- One row per distinct version of a source's row. Every source has this shape from here on.
select * from {{ ref('bankdedup', 'stg_plaid__transactions') }}
union all
select * from {{ ref('bankdedup', 'stg_finicity__transactions') }}
union all
select * from {{ ref('bankdedup', 'stg_statement__transactions') }}
union all
select * from {{ ref('bankdedup', 'stg_mx__transactions') }}
union all
select * from {{ ref('bankdedup', 'stg_enable_banking__transactions') }}
union all
select * from {{ ref('bankdedup', 'stg_gocardless__transactions') }}
union all
select * from {{ ref('bankdedup', 'stg_simplefin__transactions') }}
union all
select * from {{ ref('bankdedup', 'stg_frollo__transactions') }}
union all
select * from {{ ref('bankdedup', 'stg_bai2__transactions') }}
union all
select * from {{ ref('bankdedup', 'stg_camt__transactions') }}
union all
select * from {{ ref('bankdedup', 'stg_mt940__transactions') }}
union all
select * from {{ ref('bankdedup', 'stg_ofx__transactions') }}
union all
select * from {{ ref('bankdedup', 'stg_csv__transactions') }}
union all
select * from {{ ref('bankdedup', 'stg_signed__transactions') }}
