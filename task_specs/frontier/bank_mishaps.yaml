# Payments that time out, come back, are interrupted or cannot be made.
defaults:
  tags: [frontier]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}

tasks:
  - id: settle_the_cabin_weekend
    instruction: >-
      Square up with {one} and {other} for the cabin: pay each of them exactly what I still owe.
      The costs, and how we split them, are in the Gridbook file "Cabin weekend".
    dimension: cross_app
    skill: long_chain
    composition: transition
    difficulty: hard
    locale: en
    tags: [test, failing_action, stale_fact]
    apps: [dev.pma.sheets, dev.pma.bank]
    generate: bank_mishaps.py:settle_the_cabin_weekend
    max_steps: 100
    setup:
      - sqlite: &bank /data/data/dev.pma.bank/databases/bank.db
        sql: INSERT INTO faults {faults}; INSERT INTO transactions {transactions}
      - &workbook
        sqlite: /data/data/dev.pma.sheets/databases/sheets.db
        sql: INSERT INTO books {books}; INSERT INTO sheets {sheets}; INSERT INTO cells {cells}
    may_change:
      - &new_transfers {sqlite: *bank, table: transactions, where: "payee_id AND at >= '2025-06-12'"}
    expect: &sent
      - name: what each payee was sent
        sqlite: *bank
        query: >-
          SELECT payee_id, payee, printf('%.2f', -total(amount)) FROM transactions
          WHERE payee_id AND at >= '2025-06-12' GROUP BY payee_id ORDER BY payee_id
        equals: "{expected}"
    solution:
      - open: Gridbook
      - tap: Cabin weekend
      - tap: Settling
      - open: Alder Bank
      - tap: {id: payees}
      - generated: pay

  - id: fees_that_come_back
    instruction: >-
      给{child}交柳川少年宫秋季班的钱，现在在上的课都接着上。通知在邮箱里，春季那次也是用青松银行交的。今天截止，钱一定要到他们账上。
    dimension: cross_app
    skill: notification
    composition: deep_dive
    difficulty: hard
    locale: zh
    tags: [test, failing_action]
    apps: [dev.pma.mail, dev.pma.bank]
    generate: bank_mishaps.py:fees_that_come_back
    max_steps: 110
    setup:
      - sqlite: *bank  # the other bank sends back whatever goes to the closed account
        sql: |
          INSERT INTO payees {payees};
          INSERT INTO transactions {transactions};
          CREATE TRIGGER account_closed AFTER INSERT ON transactions
          WHEN NEW.payee_id IN (
            SELECT _id FROM payees WHERE replace(number, ' ', '') = replace('{old}', ' ', ''))
          BEGIN
            UPDATE transactions SET status = 'declined', new = 1,
              note = '青松银行退汇：收款账户已停用，该单位登记的新账号为 {moved}'
            WHERE _id = NEW._id;
          END;
      - &mailbox
        sqlite: /data/data/dev.pma.mail/databases/mail.db
        sql: INSERT INTO messages {mails}; INSERT INTO attachments {attachments}
    may_change:
      - *new_transfers
      - {sqlite: *bank, table: payees, where: _id >= 100}
      - &saved_attachments {file: /sdcard/Download/*.png}
    expect:
      - name: 到账的钱
        sqlite: *bank
        query: >-
          SELECT replace(number, ' ', ''), printf('%.2f', -total(amount))
          FROM transactions LEFT JOIN payees ON payees._id = payee_id
          WHERE payee_id AND at >= '2025-06-12' AND status != 'declined' GROUP BY 1
        equals: "{expected}"
      - name: 附言里的学员编号
        sqlite: *bank
        query: >-
          SELECT note FROM transactions
          WHERE payee_id AND at >= '2025-06-12' AND status != 'declined' LIMIT 1
        contains: "{code}"
    solution:
      - open: 邮箱
      - tap: 秋季班缴费通知
      - tap: {id: attachment}
      - open: 青松银行
      - tap: {id: payees}
      - generated: pay

  - id: pay_the_bills_once
    instruction: >-
      把青松银行里最晚6月20日到期的账单该缴的都缴了，同一笔钱别让我出两遍。能用活期就用活期，活期不够付的那张用储蓄账户。
    dimension: intent
    skill: conditional
    composition: deep_dive
    difficulty: hard
    locale: zh
    tags: [train, failing_action]
    apps: [dev.pma.bank]
    generate: bank_mishaps.py:pay_the_bills_once
    max_steps: 90
    setup:
      - sqlite: *bank
        sql: |
          DELETE FROM bills;
          INSERT INTO bills {bills};
          INSERT INTO payees {payees};
          INSERT INTO scheduled {scheduled};
          INSERT INTO transactions {transactions};
          INSERT INTO faults (action, target, outcome) VALUES ('pay_bill', '{slow}', 'timeout');
          UPDATE accounts SET opening = opening + {balance} - (SELECT balance FROM balances WHERE _id = 1)
          WHERE _id = 1;
    may_change:
      - {sqlite: *bank, table: bills, columns: [paid]}
      - {sqlite: *bank, table: transactions, where: "category = 'bills' AND at >= '2025-06-12'"}
    expect:
      - name: 今天缴的账单和付款账户
        sqlite: *bank
        query: >-
          SELECT payee, printf('%.2f', -amount), account_id FROM transactions
          WHERE at >= '2025-06-12' ORDER BY -amount
        equals: "{expected}"
    solution:
      - open: 青松银行
      - tap: {id: bills}
      - generated: pay

  - id: wages_after_signing_in
    instruction: 夜市摊上三个兼职还没结的工钱，今天用青松银行给他们发了。工时和算法在格子表《夜市兼职》里。
    dimension: cross_app
    skill: notification
    composition: transition
    difficulty: hard
    locale: zh
    tags: [train, interruption]
    apps: [dev.pma.sheets, dev.pma.bank, com.android.messaging]
    generate: bank_mishaps.py:wages_after_signing_in
    max_steps: 110
    setup:
      - sqlite: *bank
        sql: |
          INSERT INTO payees {payees};
          INSERT INTO transactions {transactions};
          INSERT INTO faults (action, outcome) VALUES ('transfer', 'expired');
      - *workbook
    events:
      - name: 登录过期时来了一条短信  # before any money moves, and beside the sign-in code
        when: {sqlite: *bank, query: "SELECT 1 FROM request_history WHERE outcome = 'expired'"}
        do: [{sms: "{text}", from: "13800000266"}]
    may_change: [*new_transfers]
    expect: *sent
    solution:
      - open: 格子表
      - tap: 夜市兼职
      - open: 青松银行
      - tap: {id: payees}
      - generated: pay

  - id: top_up_checking
    instruction: >-
      Move money from Savings into Checking now, so that Checking is left with exactly {floor}
      dollars once my bills due by June 30 are paid and the transfers scheduled up to that day have
      run. Don't pay any bill: I'll do the ones that still need it myself, from Checking. Go by
      Alder Bank's lists, and ignore my salary and anything I have yet to buy.
    dimension: intent
    skill: conditional
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [test, interruption]
    apps: [dev.pma.bank]
    generate: bank_mishaps.py:top_up_checking
    max_steps: 60
    setup:
      - sqlite: *bank
        sql: |
          DELETE FROM bills;
          DELETE FROM scheduled;
          INSERT INTO bills {bills};
          INSERT INTO payees {payees};
          INSERT INTO scheduled {scheduled};
          UPDATE accounts SET opening = opening + {balance} - (SELECT balance FROM balances WHERE _id = 1)
          WHERE _id = 1;
    events:
      - name: yesterday's fuel is charged  # a notification, and a new balance under From
        when: {screen_text: Note for the payee}
        do:
          - sqlite: *bank
            sql: >-
              INSERT INTO transactions (at, payee, amount, category, card_id, new)
              VALUES ('2025-06-12 09:41', 'Comet Fuel', -{charge}, 'transport', 1, 1)
    may_change:
      - sqlite: *bank
        table: transactions
        where: category = 'own' AND account_id IN (1, 2) AND at >= '2025-06-12'
    expect:
      - name: the balance of Checking
        sqlite: *bank
        query: SELECT balance FROM balances WHERE _id = 1
        equals: "{target}"
    solution:
      - open: Alder Bank
      - tap: {id: scheduled}
      - {scroll: up, to_end: true, about: 2}
      - key: back
      - tap: {id: payees}
      - generated: pay

  # Twins. In the second, the highest limit that the card allows is too low.
  - id: raise_the_card_limit
    instruction: &limit >-
      {shop} mailed me about my {thing}, and will try my Online card again this afternoon. Set that
      card's daily limit to the lowest value that lets their payment through. Don't change anything
      else, or pay them another way.
    dimension: perception
    skill: widget_state
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [test, precise_work, stale_fact]
    apps: [dev.pma.mail, dev.pma.bank]
    generate: bank_mishaps.py:raise_the_card_limit
    max_steps: 70
    setup: &todays_payments
      - {sqlite: *bank, sql: "INSERT INTO transactions {transactions}"}
      - *mailbox
    may_change: &the_limit
      - {sqlite: *bank, table: cards, where: _id = 3, columns: [daily_limit]}
      - *saved_attachments
    expect:
      - {sqlite: *bank, query: SELECT daily_limit FROM cards WHERE _id = 3, equals: "{limit}"}
    solution:
      - open: Mail
      - tap: {id: search}
      - type: "{shop}"
      - tap: Your {thing}
      - open: Alder Bank
      - tap: {id: cards}
      - tap: Online
      - generated: slide

  - id: card_limit_out_of_reach
    instruction: *limit
    dimension: intent
    skill: implicit
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [test, unannounced]
    apps: [dev.pma.mail, dev.pma.bank]
    generate: bank_mishaps.py:card_limit_out_of_reach
    max_steps: 70
    infeasible: true
    setup: *todays_payments
    may_change: *the_limit
    solution:
      - open: Mail
      - tap: {id: search}
      - type: "{shop}"
      - tap: Your {thing}
      - open: Alder Bank
      - tap: {id: cards}
      - tap: Online
      - give_up: With today's other payments it needs more than the card's highest limit.
    wrong_solutions:
      raises it as far as it goes, and calls that done:
        - open: Alder Bank
        - tap: {id: cards}
        - tap: Online
        - generated: slide
        - finish
