{{ config(post_hook=[
    "{{ bankdedup.create_refresh_functions() }}",
    after_commit("{{ bankdedup.refresh_stale_applications() }}"),
]) }}

-- One row per application: whether its stored copy still equals the live view.
-- Building it creates the refresh functions and runs them, so it comes after every per-application model.
-- depends_on: {{ ref('bankdedup', 'int_stored_transactions') }}
-- depends_on: {{ ref('bankdedup', 'int_review_findings') }}
-- depends_on: {{ ref('bankdedup', 'int_account_calendar') }}
with unnoticed as (
    select distinct application_id from {{ ref('bankdedup', 'stg_deliveries__unnoticed') }}
)

select
    application_id,
    coalesce(applications.stored_policy = policy.storage_policy, false)
    and unnoticed.application_id is null as is_fresh,
    applications.changed_at,
    applications.stored_at
from {{ ref('bankdedup', 'stg_deliveries__applications') }} as applications
full join unnoticed using (application_id)
cross join {{ ref('bankdedup', 'int_policy') }} as policy
