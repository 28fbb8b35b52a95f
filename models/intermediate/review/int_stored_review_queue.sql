-- One row per review item, as of each application's last refresh. For listing the whole portfolio's.
{{ review_items(ref('bankdedup', 'int_stored_transactions')) }}
