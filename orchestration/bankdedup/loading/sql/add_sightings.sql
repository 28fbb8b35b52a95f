-- Follows insert_rows.sql. A version that the unique index already has gains the batch's sightings.
-- The newest sighting is named, and the others are listed. Citus allows no subquery here, so the test is repeated.
on conflict (application_id, fingerprint, format) do update set
    first_seen_at = least(known.first_seen_at, excluded.first_seen_at),
    last_seen_at = greatest(known.last_seen_at, excluded.last_seen_at),
    claim_id = case
        when (excluded.last_seen_at, excluded.claim_id) < (known.last_seen_at, known.claim_id) then known.claim_id
        else excluded.claim_id
    end,
    line_number = case
        when (excluded.last_seen_at, excluded.claim_id) < (known.last_seen_at, known.claim_id) then known.line_number
        else excluded.line_number
    end,
    delivery_id = case
        when (excluded.last_seen_at, excluded.claim_id) < (known.last_seen_at, known.claim_id) then known.delivery_id
        else excluded.delivery_id
    end,
    earlier_claim_ids = known.earlier_claim_ids || excluded.earlier_claim_ids || case
        when (excluded.last_seen_at, excluded.claim_id) < (known.last_seen_at, known.claim_id) then excluded.claim_id
        else known.claim_id
    end,
    earlier_line_numbers = known.earlier_line_numbers || excluded.earlier_line_numbers || case
        when (excluded.last_seen_at, excluded.claim_id) < (known.last_seen_at, known.claim_id) then excluded.line_number
        else known.line_number
    end
