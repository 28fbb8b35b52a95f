-- One row per thing that a person should decide, live.
{{ review_items(ref('bankdedup', 'transactions')) }}
