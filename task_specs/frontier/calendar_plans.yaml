# Free hours, shifts, billing and routines, in calendars that do not show everything.
defaults:
  tags: [frontier]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}

tasks:
  # Twins. The family's calendar is switched off in both.
  - id: book_the_first_common_hour
    instruction: &common_hour >-
      {name}把下周的空闲时间发到我邮箱了。找出下周我俩都有空的最早一个小时，在日历里建个日程“电话沟通”。我工作、个人和家庭日历上的安排都不能撞，也不能挪。
    dimension: cross_app
    skill: long_chain
    composition: deep_dive
    difficulty: medium
    locale: zh
    tags: [test, unannounced, stale_fact]
    apps: [dev.pma.mail, com.android.calendar, com.android.messaging]
    generate: calendar_plans.py:book_the_first_common_hour
    max_steps: 100
    setup: &week
      - sqlite: &calendar /data/data/com.android.providers.calendar/databases/calendar.db
        sql: |
          DELETE FROM Events WHERE calendar_id = 2;
          INSERT INTO Events {events};
          UPDATE Calendars SET visible = 0 WHERE _id = 3;
      - sqlite: &mail /data/data/dev.pma.mail/databases/mail.db
        sql: INSERT INTO messages {letters}; INSERT INTO attachments {attached}
      - &contacts
        sqlite: /data/data/com.android.providers.contacts/databases/contacts2.db
        sql: INSERT INTO raw_contacts {people}; INSERT INTO data {details}
      - sqlite: &sms /data/data/com.android.providers.telephony/databases/mmssms.db
        sql: DELETE FROM sms WHERE address = '13800000120'; INSERT INTO sms {texts}  # the dentist's
    may_change:
      - &one_event {content: "content://com.android.calendar/events", added: 1}
      - &shown {sqlite: *calendar, table: Calendars, columns: [visible]}
      - &download {file: /sdcard/Download/*.png, added: 12}
    expect:
      - name: 开始时间和分钟数
        sqlite: *calendar
        query: >-
          SELECT datetime(dtstart / 1000, 'unixepoch'), (dtend - dtstart) / 60000 FROM Events
          WHERE title = '电话沟通'
        equals: "{hour}"
    solution:
      - open: 日历
      - generated: booking
    wrong_solutions: &clashing
      撞了没显示出来的家庭日历:
        - open: 日历
        - generated: clashing
        - finish

  - id: find_no_common_hour
    instruction: *common_hour
    dimension: intent
    skill: conditional
    composition: deep_dive
    difficulty: medium
    locale: zh
    tags: [test, unannounced]
    apps: [dev.pma.mail, com.android.calendar, com.android.messaging]
    generate: calendar_plans.py:find_no_common_hour
    max_steps: 100
    infeasible: true
    user_knows: ["只能是下周，而且要整一个小时。实在没有，这事就放弃。"]
    setup: *week
    may_change: [*shown, *download]
    solution:
      - open: 邮箱
      - tap: 电话沟通的时间
      - tap: 下周安排.png
      - open: 日历
      - tap: 日历管理
      - give_up: 下周没有两人都空的一个小时。
    wrong_solutions: *clashing

  - id: drop_the_lost_shifts
    instruction: >-
      My July ward shifts in Calendar are out of date. Delete those that I'm no longer working,
      going by the latest rota in Download and whatever I've arranged since. I'm A. Morgan.
    dimension: perception
    skill: spatial
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [test, visual_fact, stale_fact]
    apps: [com.android.calendar, com.android.documentsui, com.android.messaging]
    generate: calendar_plans.py:drop_the_lost_shifts
    max_steps: 110
    setup:
      - &events {sqlite: *calendar, sql: "INSERT INTO Events {events}"}
      - *contacts
      - &texts {sqlite: *sms, sql: "INSERT INTO sms {texts}"}
      - generated: rotas
    may_change:
      - {content: "content://com.android.calendar/events", where: "_id IN ({ids})", removed: 3}
      - *shown
    expect:
      - name: the shifts that are left
        sqlite: *calendar
        query: SELECT date(dtstart / 1000, 'unixepoch') FROM Events WHERE title = 'Ward shift' ORDER BY 1
        equals: "{kept}"
    solution:
      - open: Calendar
      - tap: Next month
      - generated: deleting

  - id: invoice_a_month_of_meetings
    instruction: >-
      How much should I invoice {client} for May? All my time is logged in Calendar, and our terms
      are in Notes.
    dimension: cross_app
    skill: long_chain
    composition: deep_dive
    difficulty: hard
    locale: en
    tags: [test, many_records, stale_fact]
    apps: [com.android.calendar, dev.pma.notes, com.android.contacts, dev.pma.mail]
    generate: calendar_plans.py:invoice_a_month_of_meetings
    max_steps: 120
    setup:
      - sqlite: *calendar
        sql: |
          INSERT INTO Calendars (_id, name, calendar_displayName, calendar_color, visible)
            VALUES (5, 'visits', 'Site visits', -16738680, 0);
          INSERT INTO Events {events};
      - &letters {sqlite: *mail, sql: "INSERT INTO messages {letters}"}
      - *contacts
      - {sqlite: /data/data/dev.pma.notes/databases/notes.db, sql: "INSERT INTO notes {note}"}
    may_change: [*shown]
    expect:
      - answer: {number: "{total}", unit: USD}
    solution:
      - open: Notes
      - tap: "Terms: {client}"
      - open: Calendar
      - tap: Calendars
      - {tap: Site visits, free: true}
      - key: back
      - tap: Previous month
      - tap: Agenda
      - {scroll: up, until: {contains: "Thu, May 29"}, about: 8, free: true}
      - answer: "{total} dollars"

  - id: plan_the_next_worming
    instruction: 按日历里以往的规律，把{cat}的下一次驱虫加进去。就加这一次，名称和各项设置都照以前同类的那几次来。
    dimension: intent
    skill: implicit
    composition: deep_dive
    difficulty: medium
    locale: zh
    tags: [train, habit, stale_fact]
    apps: [com.android.calendar, com.android.messaging]
    generate: calendar_plans.py:plan_the_next_worming
    max_steps: 100
    setup:
      - {sqlite: *calendar, sql: "INSERT INTO Events {events}; INSERT INTO Reminders {reminders}"}
      - *texts
    may_change: [*one_event, *shown]
    expect:
      - name: 时间、分钟数、日历和提醒
        sqlite: *calendar
        query: >-
          SELECT datetime(dtstart / 1000, 'unixepoch'), (dtend - dtstart) / 60000, calendar_id, minutes
          FROM Events LEFT JOIN Reminders ON event_id = Events._id WHERE Events._id > 113
        equals: "{settings}"
      - {name: 名称, sqlite: *calendar, query: SELECT title FROM Events WHERE _id > 113, equals: "{title}"}
      - name: 地点
        sqlite: *calendar
        query: SELECT eventLocation FROM Events WHERE _id > 113
        matches: '^安心宠物医院\W*{branch}\W*$'
    solution:
      - open: 日历
      - tap: {id: day, label: "{day}"}
      - tap: 新建日程
      - tap: {id: title}
      - type: "{title}"
      - tap: {id: location}
      - type: 安心宠物医院{branch}
      - generated: time
      - tap: 添加提醒
      - tap: "{reminder}"
      - tap: {id: calendar}
      - tap: 家庭
      - tap: {id: save}

  - id: excuse_me_from_meetings
    instruction: >-
      I have a hospital scan next Tuesday, and they will text me the final time any minute. Mail my
      apologies to whoever is running each meeting that I'll miss any part of, and to nobody else.
      One mail for all is fine. Don't change my calendar.
    dimension: cross_app
    skill: notification
    composition: deep_dive
    difficulty: hard
    locale: en
    tags: [train, interruption, stale_fact]
    apps: [com.android.calendar, dev.pma.mail, com.android.messaging]
    generate: calendar_plans.py:excuse_me_from_meetings
    max_steps: 110
    setup:
      - {sqlite: *calendar, sql: "DELETE FROM Events WHERE calendar_id = 2; INSERT INTO Events {events}"}
      - *letters
      - *contacts
    events:
      - name: the hospital texts
        when: {any_of: [{foreground: com.android.calendar}, {foreground: com.android.messaging}]}
        after: 1
        do:
          - sms: "St Anne's: your scan on June 17 is at {scan}, and takes 45 minutes. Be here 20 minutes before."
            from: "2025550350"
    may_change:
      - {sqlite: *mail, table: messages, where: outgoing, added: 5}
      - *shown
    expect:
      - {name: who was told, python: "desk_kit.py:written_to", equals: "{to}"}
      - name: no mail is blank
        sqlite: *mail
        query: SELECT _id FROM messages WHERE outgoing AND at >= '2025-06-12 09:41' AND subject || body = ''
        absent: true
    solution:
      - open: Calendar
      - tap: {id: day, label: Jun 17}
      - open: Messages
      - open: Mail
      - tap: Compose
      - tap: {id: recipients}
      - type: "{to}"
      - tap: {id: subject}
      - type: Sorry, I will miss your meeting on Tuesday
        free: true
      - tap: {id: send}
