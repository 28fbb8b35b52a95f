{{ config(
    materialized='per_application',
    meta={'key': ['piece_id', 'other_piece_id'], 'only_with': 'int_piece_pairs'},
) }}

-- One row per piece and other piece whose days it has rows on: how many of those rows the other shows too.
-- Only lone rows are counted, since each has one possible counterpart.
with directions as (
    select
        application_id,
        unnest(array[piece_id, other_piece_id]) as piece_id,
        unnest(array[other_piece_id, piece_id]) as other_piece_id,
        is_unnamed,
        -- Near its edges, a source that dates rows differently may rightly lack one.
        case when has_same_layout then 0 else {{ var('max_shift_days') }} end as margin_days
    from {{ ref('bankdedup', 'int_piece_pairs') }}
    where
        is_overlapping and not is_side_by_side and not is_other_currency
        and (has_same_digits or is_unnamed or not is_other_type)
),

pairs as (
    select
        directions.*,
        other.claimed_days,
        -- The first rows of a piece that may straggle say nothing, and nor do the gaps between them.
        other.complete_days * multirange(daterange(
            greatest(
                case when one.may_straggle then one.bulk_first_date end,
                case when other.may_straggle then other.bulk_first_date end
            ),
            null
        )) as complete_days,
        lower(other.claimed_days) - {{ var('max_shift_days') }} as from_date,
        upper(other.claimed_days) + {{ var('max_shift_days') }} as until_date
    from directions
    inner join {{ ref('bankdedup', 'int_pieces') }} as one
        on directions.application_id = one.application_id and directions.piece_id = one.piece_id
    inner join {{ ref('bankdedup', 'int_pieces') }} as other
        on directions.application_id = other.application_id and directions.other_piece_id = other.piece_id
),

compared as (
    select
        mine.application_id,
        mine.piece_id,
        pairs.other_piece_id,
        mine.amount,
        mine.posted_date,
        mine.is_lone,
        pairs.claimed_days @> mine.posted_date as is_on_common_day,
        -- A row that is dated before its own statement's period was not yet posted on that day.
        mine.is_lone and theirs.amount is null and (mine.listed_date != mine.posted_date) is not true
        and pairs.complete_days
        @> daterange(mine.posted_date - pairs.margin_days, mine.posted_date + pairs.margin_days, '[]') as is_missing,
        mine.listed_date < upper(pairs.claimed_days) as is_before_its_end,
        theirs.amount = mine.amount as is_shared,
        theirs.posted_date - mine.posted_date as lead_days,
        theirs.text_start = mine.text_start as has_same_text,
        -- One source may add a word to the other's text.
        case when pairs.is_unnamed and strpos(theirs.description, mine.description) > 0 then mine.description end
            as shared_text,
        abs(theirs.balance) = abs(mine.balance) and mine.balance != 0 as has_same_balance,
        theirs.external_id = mine.external_id and length(mine.external_id) >= {{ var('min_id_length') }} as has_same_id
    from {{ ref('bankdedup', 'int_piece_rows') }} as mine
    inner join pairs
        on
            mine.application_id = pairs.application_id
            and mine.piece_id = pairs.piece_id
            and mine.posted_date >= pairs.from_date
            and mine.posted_date < pairs.until_date
    left join {{ ref('bankdedup', 'int_piece_rows') }} as theirs
        on
            mine.application_id = theirs.application_id
            and pairs.other_piece_id = theirs.piece_id
            and abs(mine.amount) = abs(theirs.amount)
            and abs(mine.posted_date - theirs.posted_date) <= {{ var('max_shift_days') }}
            and mine.is_lone and theirs.is_lone
    where mine.is_posted
)

select
    application_id,
    piece_id,
    other_piece_id,
    count(*) filter (where is_on_common_day and is_lone) as compared_count,
    -- All rows of the common days, lone or not, if they have several amounts. Money that came and went again sums to
    -- the same in the other account, so there the order counts too.
    case
        when min(amount) filter (where is_on_common_day) != max(amount) filter (where is_on_common_day)
            then array[
                count(*) filter (where is_on_common_day),
                sum(amount) filter (where is_on_common_day),
                sum(abs(amount)) filter (where is_on_common_day),
                case when sum(amount) filter (where is_on_common_day) = 0 then sign(
                    min(posted_date) filter (where is_on_common_day and amount > 0)
                    - min(posted_date) filter (where is_on_common_day and amount < 0)
                ) end
            ]
    end as common_day_totals,
    count(*) filter (where is_missing) as missing_count,
    count(*) filter (where is_shared) as shared_count,
    -- Past the other's days, the opposite of a row is its refund.
    count(*) filter (where not is_shared and is_on_common_day) as mirrored_count,
    count(*) filter (where is_shared and has_same_text) as same_text_count,
    count(*) filter (where is_shared and has_same_text and lead_days = 0) as identical_count,
    max(shared_text) filter (where is_shared) as shared_text,
    count(*) filter (where has_same_balance) as same_balance_count,
    count(*) filter (where is_shared and has_same_id) as same_id_count,
    ({{ sorted('array_agg(amount) filter (where is_shared)', distinct=true) }})[1:100] as shared_amounts,
    ({{ sorted('array_agg(amount) filter (where not is_shared and is_on_common_day)', distinct=true) }})[1:100]
        as mirrored_amounts,
    coalesce(sum(amount) filter (where is_before_its_end), 0) as total_before_its_end,
    -- How the two date their rows.
    {{ sorted('array_agg(lead_days) filter (where lead_days is not null)') }} as lead_days
from compared
group by application_id, piece_id, other_piece_id
