models:
  - name: int_split_versions
    description: One row per version and stream that lists it, for the labels that turned out to be of several accounts.
    data_tests: [unique: {arguments: {column_name: "(application_id, fingerprint, stream_id)"}}]
  - name: int_stream_rows
    description: One row per row of a stream, in its current version.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_stream_versions
    description: One row per version of a row of a stream.
    data_tests: [unique: {arguments: {column_name: "(application_id, fingerprint)"}}]
  - name: int_unlisted_versions
    description: >
      One row per version that the authoritative snapshot of its day lacks, with what that absence means, if anything.
    data_tests: [unique: {arguments: {column_name: "(application_id, fingerprint)"}}]
  - name: int_version_statuses
    description: >
      One row per version in question: the row that it is a version of, and whether it is superseded or withdrawn.
    data_tests: [unique: {arguments: {column_name: "(application_id, fingerprint)"}}]
  - name: int_versions_chained
    description: >
      One row per version in question, in its chain: the versions with one key that are the same payment.
    data_tests: [unique: {arguments: {column_name: "(application_id, fingerprint)"}}]
  - name: int_versions_in_question
    description: >
      One row per version that may not simply be a row: another has its key, the source has removed its id, or a
      snapshot lacks it or another version of its amount.
    data_tests: [unique: {arguments: {column_name: "(application_id, fingerprint)"}}]

unit_tests:
  - name: a_fee_that_two_accounts_share_becomes_two_rows
    model: int_split_versions
    given:
      - input: ref('bankdedup', 'int_claim_rows')
        format: csv
        rows: |
          application_id,claim_id,fingerprint,row_key
          a,1,00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000001
          a,2,00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000001
      - input: ref('bankdedup', 'int_claims')
        format: csv
        rows: |
          application_id,claim_id,stream_id,is_label_split
          a,1,masked,true
          a,2,masked~2,true
    expect:
      format: csv
      rows: |
        stream_id,claim_id
        masked,1
        masked~2,2

  - name: only_a_snapshot_that_adds_up_withdraws_what_it_lacks
    model: int_unlisted_versions
    given:
      - input: ref('bankdedup', 'int_claims')
        format: csv
        rows: |
          application_id,claim_id,stream_id,kind,is_whole,is_interim,balance_status,as_of,pull_claim_ids,listed_days,complete_days,proven_days
          a,1,proven,snapshot,true,false,unverified,2026-03-05,{1},"[2026-03-01,2026-03-03)",empty,empty
          a,2,proven,snapshot,true,false,proven,2026-03-09,{2},"[2026-03-01,2026-03-03)","[2026-03-01,2026-03-03)","[2026-03-01,2026-03-03)"
          a,3,plain,snapshot,true,false,unverified,2026-03-05,{3},"[2026-03-01,2026-03-03)",empty,empty
          a,4,plain,snapshot,true,false,unverified,2026-03-09,{4},"[2026-03-01,2026-03-03)","[2026-03-01,2026-03-03)",empty
      - input: ref('bankdedup', 'int_stream_versions')
        format: csv
        rows: |
          application_id,stream_id,claim_id,status,posted_date,last_seen_at
          a,proven,1,posted,2026-03-02,2026-03-05
          a,proven,2,posted,2026-03-02,2026-03-09
          a,plain,3,posted,2026-03-02,2026-03-05
    expect:
      format: csv
      rows: |
        stream_id,absence_reason
        proven,withdrawn
        plain,unconfirmed

  - name: an_id_continues_an_amended_row_but_not_a_reuse
    model: int_versions_chained
    given:
      - input: ref('bankdedup', 'int_versions_in_question')
        format: csv
        rows: |
          application_id,row_key,first_seen_at,posted_date,amount,description,status,kind,has_unique_ids,is_unlisted
          a,00000000-0000-0000-0000-000000000001,2026-03-03,2026-03-02,-40,FUEL,posted,snapshot,false,true
          a,00000000-0000-0000-0000-000000000001,2026-03-05,2026-03-02,-47,FUEL,posted,snapshot,false,false
          a,00000000-0000-0000-0000-000000000001,2026-04-05,2026-04-02,-900,RENT,posted,snapshot,false,false
    expect:
      format: csv
      rows: |
        amount,chain_number
        -40,1
        -47,1
        -900,2

  - name: a_row_that_comes_back_under_another_key_is_the_same_row
    model: int_version_statuses
    given:
      - input: ref('bankdedup', 'int_versions_chained')
        format: csv
        rows: |
          application_id,fingerprint,chain_id,chain_first_seen_at,claim_id,kind,is_unlisted,is_newest_of_chain,posted_date,amount,status
          a,00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000001,2026-03-05,1,snapshot,true,true,2026-03-02,-189,posted
          a,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000002,2026-03-09,12,snapshot,false,true,2026-03-02,-189,posted
    expect:
      format: csv
      rows: |
        fingerprint,transaction_id,is_superseded
        00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000001,true
        00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,false
