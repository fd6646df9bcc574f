# Sorting, deleting and saving mails that all look the same in the list.
defaults:
  tags: [frontier]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}

tasks:
  - id: file_the_claimable_invoices
    instruction: >-
      {hotel}发到我邮箱的发票里，按公司财务的要求现在还能拿去报销的，都移到“票据”文件夹，其余的别动。
    dimension: perception
    skill: text_semantics
    composition: deep_dive
    difficulty: hard
    locale: zh
    tags: [test, many_records, stale_fact]
    apps: [dev.pma.mail]
    generate: mail_filing.py:file_the_claimable_invoices
    max_steps: 120
    setup:
      - &letters
        sqlite: &mail /data/data/dev.pma.mail/databases/mail.db
        sql: INSERT INTO messages {letters}; INSERT INTO attachments {attached}
    may_change:
      - {sqlite: *mail, table: messages, where: "_id IN ({ids})", columns: [folder, starred]}
      - &downloads {file: /sdcard/Download/*.png, added: 12}
    expect:
      - name: “票据”里的邮件
        sqlite: *mail
        query: SELECT at FROM messages WHERE folder = '票据' ORDER BY at
        equals: "{dates}"
    solution:
      - open: 邮箱
      - tap: {id: search}
      - type: "{hotel}"
      - key: back
      - generated: picking
      - tap: {id: move}
      - tap: 票据

  - id: delete_the_dead_vouchers
    instruction: >-
      {shop} keeps mailing me vouchers. Delete the voucher mails that are no good to me any more,
      and keep every one that I could still use today. Leave all other mail alone.
    dimension: intent
    skill: conditional
    composition: deep_dive
    difficulty: hard
    locale: en
    tags: [train, stale_fact, many_records]
    apps: [dev.pma.mail]
    generate: mail_filing.py:delete_the_dead_vouchers
    max_steps: 120
    setup: [*letters]
    may_change:
      - {sqlite: *mail, table: messages, where: "_id IN ({ids})"}
      - *downloads
    expect:
      - name: the vouchers that are left
        sqlite: *mail
        query: SELECT at FROM messages WHERE address = '{sender}' AND folder != 'trash' ORDER BY at
        equals: "{kept}"
    solution:
      - open: Mail
      - tap: {id: search}
      - type: "{sender}"
      - key: back
      - generated: picking
      - tap: {id: delete}

  - id: file_the_bills_as_usual
    instruction: >-
      Six new bills are in my inbox. Treat each exactly as I have treated the earlier ones in Mail.
      There is nothing to pay or answer.
    dimension: intent
    skill: implicit
    composition: deep_dive
    difficulty: hard
    locale: en
    tags: [train, habit]
    apps: [dev.pma.mail]
    generate: mail_filing.py:file_the_bills_as_usual
    max_steps: 120
    setup:
      - sqlite: *mail
        sql: |
          DELETE FROM messages WHERE address = 'billing@pay.example';
          UPDATE messages SET folder = 'archive', unread = 0 WHERE folder = 'inbox';
          DELETE FROM banners;
          DELETE FROM folders;
          INSERT INTO folders {folders};
          INSERT INTO messages {letters};
    may_change:
      - {sqlite: *mail, table: messages, where: "_id IN ({ids})", columns: [folder, starred]}
    expect:
      - name: each bill's folder and star
        sqlite: *mail
        query: SELECT at, folder, starred FROM messages WHERE _id IN ({ids}) ORDER BY at
        equals: "{outcome}"
    solution:
      - open: Mail
      - generated: stars
      - generated: moves

  - id: save_the_lease
    instruction: >-
      {agent}他们用邮件发来了我的租房合同。把完整有效的一份存到手机的 Download 里，每页一张图，用不上的扫描件不要留。
    dimension: cross_app
    skill: data_transfer
    composition: deep_dive
    difficulty: medium
    locale: zh
    tags: [test, failing_action, stale_fact]
    apps: [dev.pma.mail, com.android.documentsui]
    generate: mail_filing.py:save_the_lease
    max_steps: 110
    setup:
      - *letters
      - {sqlite: *mail, sql: "INSERT INTO faults (action, outcome, skip) VALUES ('download', 'timeout', 2)"}
    may_change:
      - {file: /sdcard/Download, added: 4}
    expect:
      - {name: 存下的三页, python: "mail_filing.py:saved_scans", equals: "{pages}"}
    solution:
      - open: 邮箱
      - tap: {id: search}
      - type: 合同扫描件
      - tap: {id: subject}
      - tap: 扫描1.png
      - tap: {id: download}
      - tap: 知道了
      - key: back
      - tap: {contains: 6月5日 15:45}
      - tap: 扫描1.png
      - tap: {id: download}
      - tap: 知道了
      - key: back
      - tap: "{stamped}"
      - tap: 扫描3.png
      - tap: {id: download}
      - tap: 知道了  # it timed out
      - tap: {id: download}
