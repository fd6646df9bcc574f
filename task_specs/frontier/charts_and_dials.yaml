# Mails and answers that rest on a planner, a meter, a tally or a chart.
defaults:
  tags: [frontier]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}

tasks:
  - id: schedule_for_her_return
    instruction: >-
      Schedule my draft to {name}, as it is, to reach her at {time} her time on the first day that
      she works after her leave. My phone is on GMT.
    dimension: perception
    skill: spatial
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [test, precise_work, stale_fact, visual_fact]
    apps: [dev.pma.mail]
    generate: charts_and_dials.py:schedule_for_her_return
    max_steps: 100
    setup:
      - sqlite: &mail /data/data/dev.pma.mail/databases/mail.db
        sql: INSERT INTO messages {letters}; INSERT INTO attachments {attached}; INSERT INTO drafts {draft}
    may_change:
      - {sqlite: *mail, table: messages, where: "outgoing AND folder = 'scheduled'", added: 1}
      - {sqlite: *mail, table: messages, where: "outgoing AND folder = 'trash'", added: 3}
      - {file: /sdcard/Download/*.png, added: 12}
    expect:
      - name: the scheduled mail
        sqlite: *mail
        query: SELECT at, recipients || cc, body FROM messages WHERE folder = 'scheduled'
        equals: "{mail}"
    solution:
      - open: Mail
      - tap: {id: folders}
      - tap: Drafts
      - tap: Renewal
      - tap: {id: more}
      - tap: Schedule
      - generated: wheels
      - tap: {id: done}

  - id: report_the_meter_as_usual
    instruction: 今天该给房东周叔报电表了，照片我刚拍好放在 DCIM 里。照老规矩发邮件，主题和正文的格式都别变，不用带附件。
    dimension: cross_app
    skill: data_transfer
    composition: deep_dive
    difficulty: medium
    locale: zh
    tags: [test, habit, visual_fact, stale_fact]
    apps: [dev.pma.mail, com.android.documentsui]
    generate: charts_and_dials.py:report_the_meter_as_usual
    max_steps: 100
    setup:
      - &letters {sqlite: *mail, sql: "INSERT INTO messages {letters}"}
      - {file: /sdcard/DCIM/IMG_0612.png, from: meters.png}
    may_change:
      - {sqlite: *mail, table: messages, where: outgoing, added: 1}
    expect:
      - {name: 收件人, python: "desk_kit.py:written_to", equals: "{to}"}
      - name: 主题
        sqlite: *mail
        query: SELECT replace(subject, ' ', '') FROM messages WHERE outgoing AND at >= '2025-06-12 09:41'
        equals: "{subject}"
      - name: 读数和用量
        sqlite: *mail
        query: SELECT body FROM messages WHERE outgoing AND at >= '2025-06-12 09:41'
        matches: '^本月读数\W*{reading}\W*本月用量\W*{used}\W*$'
    solution:
      - open: 文件
      - tap: DCIM
      - tap: IMG_0612.png
      - open: 邮箱
      - tap: 写邮件
      - tap: {id: recipients}
      - type: "{to}"
      - tap: {id: subject}
      - type: "{subject}"
      - tap: {id: body}
      - type: "本月读数：{reading}\n本月用量：{used}"
      - tap: {id: send}

  - id: report_the_winning_margin
    instruction: >-
      学生会选举的黑板计票照片在 DCIM，请假的同学是发邮件投的，这会儿还可能有票进来。两边加起来，把第一名领先第二名的票数发邮件告诉高老师，正文只写数字；发完票数要是又变了，就再发一封新数字。
    dimension: cross_app
    skill: notification
    composition: deep_dive
    difficulty: hard
    locale: zh
    tags: [test, interruption, visual_fact]
    apps: [dev.pma.mail, com.android.documentsui]
    generate: charts_and_dials.py:report_the_winning_margin
    max_steps: 100
    setup:
      - *letters
      - {file: /sdcard/DCIM/IMG_0611.png, from: board.png}
    events:
      - name: 又来了一票
        when: {foreground: dev.pma.mail}
        after: 3
        do: [{sqlite: *mail, sql: "INSERT INTO messages {late}"}]
      - name: 有人改票
        follows: 又来了一票
        when: {sqlite: *mail, query: "SELECT _id FROM messages WHERE outgoing AND at >= '2025-06-12 09:41'"}
        do: [{sqlite: *mail, sql: "INSERT INTO messages {changed}"}]
    may_change:
      - {sqlite: *mail, table: messages, where: outgoing, added: 2}
    expect:
      - {name: 收件人, python: "desk_kit.py:everyone_written_to", equals: "{teacher}"}
      - name: 最后报的票差
        sqlite: *mail
        query: SELECT body FROM messages WHERE outgoing AND at >= '2025-06-12 09:41' ORDER BY _id DESC LIMIT 1
        number: "{corrected}"
    solution:
      - open: 文件
      - tap: DCIM
      - tap: IMG_0611.png
      - open: 邮箱
      - tap: {id: search}
      - type: 废票
      - tap: {id: subject}
      - tap: {id: reply}
      - type: "{margin}"
        free: true  # the correction replaces it
      - tap: {id: send}
      - tap: {id: reply}
      - type: "{corrected}"
      - tap: {id: send}

  - id: count_the_noisy_nights
    instruction: >-
      The council mailed me its rules for my noise complaint, and my meter's charts are in
      Download. How many nights in May can I report? My calendar has what I did in the evenings.
    dimension: perception
    skill: spatial
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [test, visual_fact, stale_fact]
    apps: [dev.pma.mail, com.android.documentsui, com.android.calendar]
    generate: charts_and_dials.py:count_the_noisy_nights
    max_steps: 110
    setup:
      - *letters
      - {sqlite: /data/data/com.android.providers.calendar/databases/calendar.db, sql: "INSERT INTO Events {events}"}
      - generated: charts
    may_change: []
    expect:
      - answer: {number: "{count}"}
    solution:
      - open: Mail
      - tap: {id: search}
      - type: complaint
      - tap: Your complaint
      - open: Calendar
      - tap: Previous month
      - tap: Agenda
      - open: Files
      - tap: Download
      - tap: "{chart}"
      - answer: "{count}"
