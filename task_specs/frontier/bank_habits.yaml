# Doing it "the usual way", which only the bank's history shows.
defaults:
  tags: [frontier, habit]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}

tasks:
  - id: refile_as_before
    instruction: >-
      Since June 1 Alder Bank has dumped all my card payments into Shopping. Put each one in the
      category that I would have given it, going by how I filed April's and May's.
    dimension: perception
    skill: icon
    composition: deep_dive
    difficulty: hard
    locale: en
    tags: [train]
    apps: [dev.pma.bank]
    generate: bank_habits.py:refile_as_before
    max_steps: 120
    setup:
      - sqlite: &bank /data/data/dev.pma.bank/databases/bank.db
        sql: |
          DELETE FROM transactions WHERE card_id AND at >= '2025-04';
          INSERT INTO transactions {transactions};
    may_change:
      - {sqlite: *bank, table: transactions, where: "card_id AND at >= '2025-06'", columns: [category]}
    expect:
      - name: June's categories
        sqlite: *bank
        query: SELECT payee, category FROM transactions WHERE card_id AND at >= '2025-06' ORDER BY at DESC
        equals: "{expected}"
    solution:
      - open: Alder Bank
      - tap: {id: see_all}
      - generated: refile

  - id: the_usual_wedding_gift
    instruction: >-
      {name}这周六结婚，现在就用青松银行把礼金转过去。给多少、怎么转，都跟我今年随的那几次礼一个规矩。别人给过我的礼记在格子表《人情簿》里。
    dimension: intent
    skill: implicit
    composition: deep_dive
    difficulty: medium
    locale: zh
    tags: [test]
    apps: [dev.pma.sheets, dev.pma.bank]
    generate: bank_habits.py:the_usual_wedding_gift
    max_steps: 80
    setup: &statement_and_workbook
      - sqlite: *bank
        sql: INSERT INTO payees {payees}; INSERT INTO transactions {transactions}
      - sqlite: /data/data/dev.pma.sheets/databases/sheets.db
        sql: INSERT INTO books {books}; INSERT INTO sheets {sheets}; INSERT INTO cells {cells}
    may_change: &new_transfers
      - {sqlite: *bank, table: transactions, where: "at >= '2025-06-12'"}
    expect:
      - &sent
        name: each payee, the account that paid, and the sum
        sqlite: *bank
        query: >-
          SELECT payee_id, account_id, printf('%.2f', -total(amount)) FROM transactions
          WHERE amount < 0 AND at >= '2025-06-12' GROUP BY 1, 2 ORDER BY 1, 2
        equals: "{expected}"
    solution:
      - open: 格子表
      - tap: 人情簿
      - tap: 我结婚
      - {scroll: up, until: B46, about: 3}
      - open: 青松银行
      - tap: {id: payees}
      - generated: pay

  - id: the_usual_share_of_bills
    instruction: >-
      Pay my flatmate {name} for May's bills, exactly the way I always do it. The figures are in the
      Gridbook file "Flat bills".
    dimension: intent
    skill: implicit
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [test, stale_fact]
    apps: [dev.pma.sheets, dev.pma.bank]
    generate: bank_habits.py:the_usual_share_of_bills
    max_steps: 70
    setup: *statement_and_workbook
    may_change: *new_transfers
    expect:
      - *sent
      - name: the note
        sqlite: *bank
        query: SELECT lower(note) FROM transactions WHERE at >= '2025-06-12' LIMIT 1
        contains: [bills, may]
    solution:
      - open: Gridbook
      - tap: Flat bills
      - tap: B6
      - tap: Terms
      - open: Alder Bank
      - tap: {id: payees}
      - generated: pay

  - id: split_the_fees_as_usual
    instruction: 每回稿费一到青松银行，我都会马上按老办法分出去一些。6月收到的稿费，还没分到位的你帮我补齐。
    dimension: intent
    skill: implicit
    composition: deep_dive
    difficulty: hard
    locale: zh
    tags: [train]
    apps: [dev.pma.bank]
    generate: bank_habits.py:split_the_fees_as_usual
    max_steps: 90
    setup:
      - {sqlite: *bank, sql: "INSERT INTO transactions {transactions}"}
    may_change: *new_transfers
    expect: [*sent]
    solution:
      - open: 青松银行
      - tap: {id: payees}
      - generated: pay
