-- All that a report shows, as one JSON document.
with grouped as (
    select
        coalesce(duplicate_of, transaction_id) as kept_id,
        max(abs(amount)) as size,
        max(posted_date) as last_date
    from transactions
    where application_id = %(application)s
    group by coalesce(duplicate_of, transaction_id)
    having count(*) > 1
),

shown_groups as (
    select * from grouped order by size desc, last_date desc, kept_id asc limit %(max_groups)s
),

shown_items as (
    select
        item_id, kind, account_id, amount_at_stake, currency, first_date, last_date, detail, stream_id, delivery_id,
        subject, facts,
        coalesce(cardinality(transaction_ids), 0) as row_count,
        coalesce(transaction_ids[:5], '{}') as transaction_ids
    from int_review_items
    where application_id = %(application)s
    order by amount_at_stake desc nulls last, item_id asc
    limit %(max_items)s
),

-- The rows that a group or a review item names.
shown_rows as (
    select
        transaction_id, duplicate_of, account_id, source, posted_date, amount, currency, description, status,
        match_reason
    from transactions
    where application_id = %(application)s and (
        coalesce(duplicate_of, transaction_id) in (select kept_id from shown_groups)
        or transaction_id in (select unnest(transaction_ids) from shown_items)
    )
    order by is_duplicate, source, transaction_id
),

-- The largest rows of each category, so that a great many small purchases crowd out no loan.
shown_entries as (
    select * from (
        select
            transaction_id, account_id, posted_date, amount, currency, description, category, reason, adjusted_inflow,
            fee_kind, series_id,
            row_number() over (
                partition by currency, category, amount > 0 order by abs(amount) desc, transaction_id asc
            ) as size_rank
        from cashflow_entries
        where application_id = %(application)s
    ) as ranked
    where size_rank <= %(max_entries)s
),

reasons as (
    select
        match_reason,
        count(*) as row_count,
        count(*) filter (where status = 'posted' and not is_duplicate) as kept_count
    from transactions
    where application_id = %(application)s
    group by match_reason
    order by row_count desc, match_reason asc
),

spans as (
    select
        streams.stream_id,
        parts.kind,
        lower(parts.days) as start_date,
        upper(parts.days) - 1 as end_date
    from streams
    cross join lateral (
        select 'covered' as kind, unnest(streams.covered_days) as days
        union all
        select 'proven', unnest(streams.proven_days)
        union all
        select 'outage', unnest(streams.outage_days)
    ) as parts
    where streams.application_id = %(application)s
)

select cast(json_build_object(
    'summaries', array(
        select to_json(entry) from cashflow_summary as entry where application_id = %(application)s
        order by row_count desc nulls last, currency asc
    ),
    'months', array(
        select to_json(entry) from cashflow_monthly as entry where application_id = %(application)s order by month
    ),
    'account_months', array(
        select to_json(entry) from cashflow_account_monthly as entry where application_id = %(application)s
        order by month
    ),
    'series', array(
        select to_json(entry) from recurring_payments as entry where application_id = %(application)s
        order by is_active desc, monthly_cost desc, series_id asc
    ),
    'entries', array(select to_json(entry) from shown_entries as entry order by posted_date, size_rank, transaction_id),
    'balances', array(
        select to_json(entry) from daily_balances as entry where application_id = %(application)s order by day
    ),
    'statements', array(
        select to_json(entry) from statement_reconciliation as entry where application_id = %(application)s
        order by period_start, stream_id
    ),
    'items', array(select to_json(entry) from shown_items as entry),
    'item_count', (select count(*) from review_queue where application_id = %(application)s),
    'kept_ids', array(select kept_id from shown_groups),
    'group_count', (select count(*) from grouped),
    'rows', array(select to_json(entry) from shown_rows as entry),
    'reasons', array(select to_json(entry) from reasons as entry),
    'spans', array(select to_json(entry) from spans as entry order by kind),
    'accounts', array(
        select to_json(entry) from accounts as entry where application_id = %(application)s
        order by account_type, last_digits, first_date, account_id
    ),
    'coverage', array(select to_json(entry) from coverage as entry where application_id = %(application)s),
    'deliveries', array(
        select to_jsonb(entry) || jsonb_build_object('file_name', log.file_name)
        from deliveries as entry
        inner join delivery_log as log using (application_id, delivery_id)
        where application_id = %(application)s
        order by entry.source, entry.period_start, entry.as_of, entry.file_name
    )
) as text) as document
