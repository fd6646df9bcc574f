# Questions and disputes that take a close reading of the bank's statement.
defaults:
  tags: [frontier]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}

tasks:
  - id: report_double_charges
    instruction: >-
      Since May 1 some of my credit card purchases have been billed twice, not always on the same
      day. In Alder Bank, report the later charge as "Charged twice" wherever I'm still out of
      pocket. Report nothing else, as false claims get the card blocked.
    dimension: perception
    skill: text_semantics
    composition: deep_dive
    difficulty: hard
    locale: en
    tags: [test, many_records]
    apps: [dev.pma.bank]
    generate: bank_statements.py:report_double_charges
    max_steps: 120
    setup:
      - sqlite: &bank /data/data/dev.pma.bank/databases/bank.db
        sql: |
          DELETE FROM transactions WHERE account_id = 3 AND at >= '2025-05';
          INSERT INTO transactions {transactions};
    may_change:
      - {sqlite: *bank, table: transactions, columns: [dispute]}
    expect:
      - name: the reported charges
        sqlite: *bank
        query: SELECT at, payee, dispute FROM transactions WHERE dispute != '' ORDER BY at, payee
        equals: "{expected}"
    solution:
      - open: Alder Bank
      - tap: {id: see_all}
      - tap: Account
      - tap: {id: text1, label: Credit card}
      - generated: reports

  - id: renovation_net_cost
    instruction: >-
      这次装修，我自己最后到底净花了多少钱？青松银行里跟装修沾边的支出，我都写了带“装修”二字的备忘。
    dimension: intent
    skill: implicit
    composition: deep_dive
    difficulty: hard
    locale: zh
    tags: [test, many_records]
    apps: [dev.pma.bank]
    generate: bank_statements.py:renovation_net_cost
    max_steps: 120
    setup:
      - &statement {sqlite: *bank, sql: "INSERT INTO transactions {transactions}"}
    may_change: []
    expect:
      - answer: {number: "{total}", unit: 元}
    solution:
      - open: 青松银行
      - tap: {id: see_all}
      - tap: 收支
      - tap: {id: text1, label: 收入}
      - {scroll: up, to_end: true, about: 4}
      - tap: 收入
      - tap: {id: text1, label: 全部}
      - tap: {id: search}
      - type: 装修
      - tap: {id: has_memo}
      - answer: "{total}元"

  - id: subscriptions_per_month
    instruction: >-
      What do the subscriptions that I still have cost me a month, at today's prices? Go by Alder
      Bank alone, which files them under Bills. Spread any that isn't monthly evenly over the months
      that it covers.
    dimension: perception
    skill: icon
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [train, many_records]
    apps: [dev.pma.bank]
    generate: bank_statements.py:subscriptions_per_month
    max_steps: 90
    setup:
      - sqlite: *bank
        sql: |
          DELETE FROM transactions WHERE category = 'bills' OR payee = 'Riverside Pool';
          DELETE FROM bills;
          INSERT INTO transactions {transactions};
    may_change: []
    expect:
      - answer: {number: "{total}", unit: USD}
    solution:
      - open: Alder Bank
      - tap: {id: see_all}
      - tap: Category
      - tap: {id: text1, label: Bills}
      - tap: {id: has_memo}
      - key: back
      - {scroll: up, to_end: true, about: 8}
      - answer: "{total} dollars"

  - id: who_has_not_paid
    instruction: >-
      我在代收班里的研学费，标准是每人{fee}元，名单在格子表《三班研学名单》里，家长们往我的青松银行转账。现在还有哪几个孩子的钱不在我这儿或者没给够？只说这几个孩子的名字。
    dimension: cross_app
    skill: long_chain
    composition: deep_dive
    difficulty: medium
    locale: zh
    tags: [test, many_records]
    apps: [dev.pma.sheets, dev.pma.bank]
    generate: bank_statements.py:who_has_not_paid
    max_steps: 90
    setup:
      - *statement
      - sqlite: /data/data/dev.pma.sheets/databases/sheets.db
        sql: INSERT INTO books {books}; INSERT INTO sheets {sheets}; INSERT INTO cells {cells}
    may_change: []
    expect:
      - answer: {items: "{owing}", of: "{children}"}
    solution:
      - open: 格子表
      - tap: 三班研学名单
      - {scroll: up, until: B31, about: 2}
      - open: 青松银行
      - tap: {id: see_all}
      - tap: 分类
      - tap: {id: text1, label: 人情往来}
      - {scroll: up, to_end: true, about: 7}
      - answer: "{owing}"

  - id: low_use_credit
    instruction: >-
      {company} pays me a credit for days when I use little power, and I think they short-changed
      me for May. Going by their mails and what has reached Alder Bank, how much do they still owe me?
    dimension: perception
    skill: spatial
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [train, visual_fact, stale_fact]
    apps: [dev.pma.mail, dev.pma.bank]
    generate: bank_statements.py:low_use_credit
    max_steps: 70
    setup:
      - *statement
      - sqlite: /data/data/dev.pma.mail/databases/mail.db
        sql: INSERT INTO messages {mails}; INSERT INTO attachments {attachments}
    may_change:
      - file: /sdcard/Download/*.png
    expect:
      - answer: {number: "{total}", unit: USD}
    solution:
      - open: Mail
      - tap: {id: search}
      - type: "{company}"
      - tap: About your meter
      - tap: {id: attachment}
      - open: Alder Bank
      - tap: {id: find}
      - tap: {id: search}
      - type: "{company}"
      - answer: "{total} dollars"
