{{ config(post_hook=[
    "{{ bankdedup.create_refresh_functions() }}",
    after_commit("{{ bankdedup.refresh_stale_applications() }}"),
]) }}

-- One row per application, saying whether it is stale. Building this model refreshes those that are, so it comes after
-- every stored model and before every public view. These are the last stored models:
-- depends_on: {{ ref('bankdedup', 'int_review_items') }}
-- depends_on: {{ ref('bankdedup', 'int_payments_categorised') }}
select
    applications.application_id,
    coalesce(applications.rules_digest != rules.digest, true) as is_stale,
    applications.changed_at,
    applications.stored_at,
    coalesce(applications.own_rows_fault, applications.refresh_fault) as fault
from {{ ref('bankdedup', 'stg_deliveries__applications') }} as applications
cross join {{ ref('bankdedup', 'int_rules_digest') }} as rules
