# Places on the map, and alarms that follow from plans.
defaults:
  tags: [frontier]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}

tasks:
  - id: cafes_across_the_river
    instruction: >-
      Of the {brand} Cafe branches, I want saved in Maps just those that are across the river from
      where I am now and open at 9 pm. Put that right, and leave my other saved places alone.
    dimension: perception
    skill: spatial
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [train, visual_fact, precise_work]
    apps: [dev.pma.maps]
    generate: maps_and_alarms.py:cafes_across_the_river
    max_steps: 100
    setup:
      - &places {sqlite: &maps /data/data/dev.pma.maps/databases/maps.db, sql: "INSERT INTO places {places}"}
      - {sqlite: *maps, sql: "INSERT INTO favourites {favourites}"}
    may_change:
      - {sqlite: *maps, table: favourites}
    expect:
      - name: the saved places
        sqlite: *maps
        query: SELECT place_id FROM favourites ORDER BY place_id
        equals: "{saved}"
    solution:
      - generated: work

  - id: meeting_point_on_the_sketch
    instruction: 吴昊发邮件说了今天在哪儿集合。在地图里找到那个地方，按他说的方式开始导航。
    dimension: perception
    skill: spatial
    composition: transition
    difficulty: easy
    locale: zh
    tags: [test, visual_fact, stale_fact]
    apps: [dev.pma.mail, dev.pma.maps]
    generate: maps_and_alarms.py:meeting_point_on_the_sketch
    max_steps: 90
    setup:
      - *places
      - &letters
        sqlite: &mail /data/data/dev.pma.mail/databases/mail.db
        sql: INSERT INTO messages {letters}; INSERT INTO attachments {files}
    may_change:
      - {sqlite: *maps, table: navigations}
    expect:
      - name: 正在导航的地点和方式
        sqlite: *maps
        query: SELECT place_id, mode FROM navigations WHERE active
        equals: "{trip}"
    solution:
      - open: 邮箱
      - tap: 周四集合的地方
      - tap: {id: attachment}
      - generated: work

  - id: alarm_for_the_flight
    instruction: >-
      I fly to {city} tomorrow. Add one alarm to wake me for it, worked out as in my note
      "Flight mornings".
    dimension: cross_app
    skill: long_chain
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [test, stale_fact]
    apps: [dev.pma.notes, dev.pma.travel, dev.pma.mail, com.android.messaging, dev.pma.maps, com.android.deskclock]
    generate: maps_and_alarms.py:alarm_for_the_flight
    max_steps: 90
    setup:
      - *places
      - &bookings {sqlite: /data/data/dev.pma.travel/databases/travel.db, sql: "INSERT INTO bookings {made}"}
      - &notes {sqlite: /data/data/dev.pma.notes/databases/notes.db, sql: "INSERT INTO notes {notes}"}
      - {sqlite: *mail, sql: "INSERT INTO messages {letters}"}
      - {sqlite: /data/data/com.android.providers.telephony/databases/mmssms.db, sql: "INSERT INTO sms {texts}"}
    may_change:
      - {content: &alarms "content://com.android.deskclock/alarms", added: 1}
    expect:
      - name: the new alarm, which rings tomorrow
        sqlite: &clock /data/user_de/0/com.android.deskclock/databases/alarms.db
        query: SELECT hour, minutes FROM alarm_templates WHERE _id > 7 AND enabled AND daysofweek IN (0, 16)
        equals: "{alarm}"
    solution:
      - open: Notes
      - tap: Flight mornings
      - open: Mail
      - open: Messages
      - generated: work

  - id: alarms_for_the_roster
    instruction: 高远把排班表发到我邮箱了。把早班、中班、晚班三个闹钟调成下周只在我上那个班的日子响，时间不变。这周剩下几天我休假，不用管。他说今天上午可能还会调班。
    dimension: cross_app
    skill: notification
    composition: transition
    difficulty: medium
    locale: zh
    tags: [test, interruption, visual_fact, precise_work]
    apps: [dev.pma.mail, com.android.messaging, com.android.deskclock]
    generate: maps_and_alarms.py:alarms_for_the_roster
    max_steps: 80
    setup:
      - *letters
      - &only_these {sqlite: *clock, sql: "DELETE FROM alarm_templates; INSERT INTO alarm_templates {alarms}"}
    events:
      - name: 高远调班
        when: {foreground: com.android.deskclock}
        after: 1
        do:
          - {sms: "下{swapped}你和{partner}的安排对调一下。高远", from: "13800000116"}
      - name: 高远又改了一天
        follows: 高远调班
        after: 2
        do:
          - sqlite: *mail
            sql: >-
              INSERT INTO messages (sender, address, subject, body, unread, new)
              VALUES ('高远', 'gaoyuan@example.com', '还有一处', '短信说的照旧。另外下{reassigned}你改成{shift}。', 1, 1)
    may_change:
      - content: *alarms
    expect:
      - name: each time that rings, and its days
        sqlite: *clock
        query: SELECT hour, minutes, sum(daysofweek) FROM alarm_templates WHERE enabled GROUP BY 1, 2 ORDER BY 1, 2
        equals: "{ringing}"
    solution:
      - open: 邮箱
      - tap: 排班表
      - tap: 排班b.png
      - generated: work

  - id: medicine_alarms_abroad
    instruction: >-
      Tomorrow I leave for a long stay abroad (it's in Brightside), and my phone will switch to the
      local time there. Change the alarms for the medicines that I still take, going by my notes,
      so that once I'm there they ring at the same actual moments as they do now. Touch no other alarm.
    dimension: cross_app
    skill: long_chain
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [train, precise_work, stale_fact]
    apps: [dev.pma.notes, dev.pma.travel, com.android.deskclock]
    generate: maps_and_alarms.py:medicine_alarms_abroad
    max_steps: 110
    setup:
      - *only_these
      - {sqlite: *clock, sql: "INSERT INTO cities {cities}"}
      - {sqlite: /data/data/dev.pma.travel/databases/travel.db, sql: "DELETE FROM bookings"}
      - *bookings
      - *notes
    may_change:
      - {content: *alarms, where: "label IN ({labels})"}
      - {sqlite: *clock, table: cities}
    expect:
      - name: each alarm that is on
        sqlite: *clock
        query: SELECT hour, minutes, daysofweek FROM alarm_templates WHERE enabled ORDER BY 1, 2, 3
        equals: "{ringing}"
    solution:
      - open: Notes
      - tap: Medicines
      - generated: work
