-- One row per stream, with the oldest stream of its account. The strongest links are made first, and a person's always.
with pairs as (
    select
        application_id,
        stream_id,
        other_stream_id,
        array_position(array['person', 'number', 'rows', 'last_digits'], reason)
        - common_count / (common_count + 1.0) as link_rank,
        reason = 'person' as is_forced,
        reason in ('separated', 'distinct', 'other_bank', 'other_rows') as is_apart
    from {{ ref('bankdedup', 'int_account_links') }}
)

{{ cluster_streams('pairs') }}
