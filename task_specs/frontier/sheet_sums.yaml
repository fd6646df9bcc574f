# Sums from a spreadsheet's colours, and from a spreadsheet with a web page.
defaults:
  tags: [frontier]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}

tasks:
  - id: night_shift_allowance
    instruction: 看格子表《门店排班》，5月份全店的夜班津贴一共该发多少钱？
    dimension: perception
    skill: spatial
    composition: deep_dive
    difficulty: easy
    locale: zh
    tags: [test, visual_fact]
    apps: [dev.pma.sheets]
    generate: sheet_sums.py:night_shift_allowance
    max_steps: 50
    setup:
      - &workbook
        sqlite: /data/data/dev.pma.sheets/databases/sheets.db
        sql: INSERT INTO books {books}; INSERT INTO sheets {sheets}; INSERT INTO cells {cells}
    may_change: []
    expect:
      - answer: {number: "{total}", unit: 元}
    solution:
      - open: 格子表
      - tap: 门店排班
      - tap: 图例
      - tap: 5月
      - {scroll: up, until: H32, about: 2}
      - answer: "{total}元"

  - id: claim_for_the_trip
    instruction: >-
      How many dollars will work repay me for the costs in my Gridbook file "Europe trip"? Go by the
      finance page that is open in Chrome. My card is with Alder Bank.
    dimension: cross_app
    skill: long_chain
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [test, web_and_app, stale_fact]
    apps: [dev.pma.sheets, dev.pma.bank]
    generate: sheet_sums.py:claim_for_the_trip
    max_steps: 70
    setup:
      - *workbook
      - sqlite: /data/data/dev.pma.bank/databases/bank.db
        sql: INSERT INTO transactions {transactions}
      - url: finance/index.html
    may_change: []
    expect:
      - answer: {number: "{total}", unit: USD, tolerance: 0.03}
    solution:
      - {scroll: up, to_end: true, about: 2}
      - tap: Notices (2)
      - open: Gridbook
      - tap: Europe trip
      - open: Alder Bank
      - tap: {id: find}
      - tap: {id: search}
      - type: abroad
      - tap: {id: has_receipt}
      - answer: "{total} dollars"
