-- An application that has changed since its refresh is left to the next build.
select offences.* from {{ ref('bankdedup', 'check_rows_accounted_for') }} as offences
inner join {{ ref('bankdedup', 'freshness') }} as freshness on offences.application_id = freshness.application_id
where freshness.is_fresh
