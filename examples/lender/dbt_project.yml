name: lender
profile: lender
flags: {send_anonymous_usage_stats: false}

vars:
  bankdedup_tables:
    plaid:
      from: source('lake', 'plaid_transaction')
      accounts: {from: "source('lake', 'plaid_account')", application_id: borrower}
    finicity:
      from: source('lake', 'finicity_transactions')
      application_id: borrower
    statement:
      from: source('lake', 'statement_lines')
      description: narrative
      statements: {from: "source('lake', 'statements')", application_id: borrower}
