# Bookings that have been made: calling them off, changing seats, and adding them up.
defaults:
  tags: [frontier]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}

tasks:
  - id: call_off_the_trip
    instruction: 我{day}出发去{city}的那趟出差不去了。为它订的、约的都帮我取消，只有一分钱都退不回来的先留着。别的安排不要动。
    dimension: cross_app
    skill: long_chain
    composition: concatenation
    difficulty: hard
    locale: zh
    tags: [test, failing_action, precise_work]
    apps: [dev.pma.travel, dev.pma.ride]
    generate: travel_bookings.py:call_off_the_trip
    max_steps: 110
    setup:
      - sqlite: &travel /data/data/dev.pma.travel/databases/travel.db
        sql: |
          INSERT INTO bookings {made};
          INSERT INTO faults (action, target, outcome) VALUES ('cancel', '{slow}', 'timeout');
      - {sqlite: &ride /data/data/dev.pma.ride/databases/ride.db, sql: "INSERT INTO rides {rides}"}
      - {notify: "您{day}07:15的用车已预约成功。", title: 预约提醒, app: 随叫出行}
    may_change:
      - {sqlite: *travel, table: bookings, where: "code IN ({codes})", columns: [status, cancelled_at]}
      - {sqlite: *ride, table: rides, where: "_id IN (1000, 1001)", columns: [status, fare]}
      - {sqlite: /data/data/dev.pma.bank/databases/bank.db, table: transactions, where: amount > 0, added: 6}
      - {sqlite: &mail /data/data/dev.pma.mail/databases/mail.db, table: messages, where: NOT outgoing, added: 4}
    expect:
      - name: 车票、机票和酒店
        sqlite: *travel
        query: SELECT count(*) FROM bookings WHERE code IN ({codes}) AND status = 'cancelled'
        equals: 4
      - name: 往返车站的车
        sqlite: *ride
        query: SELECT count(*) FROM rides WHERE _id IN (1000, 1001) AND status = 'cancelled'
        equals: 2
    solution:
      - generated: work

  - id: lost_to_cancellations
    instruction: >-
      Going by what Brightside and Wayhop show, how much money have cancelled bookings and rides
      dated 2025 cost me in the end, after everything that I got back?
    dimension: perception
    skill: text_semantics
    composition: deep_dive
    difficulty: hard
    locale: en
    tags: [test, many_records]
    apps: [dev.pma.travel, dev.pma.ride]
    generate: travel_bookings.py:lost_to_cancellations
    max_steps: 120
    setup:
      - &only_these {sqlite: *travel, sql: "DELETE FROM bookings; INSERT INTO bookings {made}"}
      - {sqlite: *ride, sql: "DELETE FROM rides; INSERT INTO rides {rides}"}
      - &no_old_mail
        sqlite: *mail
        sql: DELETE FROM messages WHERE address IN ('trips@brightside.example', 'notices@nimbus.example')
    may_change: []
    expect:
      - answer: {number: "{total}", unit: USD}
    solution:
      - open: Brightside
      - tap: Trips
      - tap: {id: tag, label: Cancelled}
      - open: Wayhop
      - tap: {id: history}
      - tap: {id: chip, label: Cancelled}
      - answer: "{total} dollars"

  - id: windows_on_the_mountain
    instruction: 孙悦邮件里发了我7月的航线图。把我自己每一段航班的座位都换到能从窗户看雪山的靠窗位，越靠前越好，不加钱。
    dimension: perception
    skill: spatial
    composition: transition
    difficulty: medium
    locale: zh
    tags: [test, visual_fact, precise_work]
    apps: [dev.pma.mail, dev.pma.travel]
    generate: travel_bookings.py:windows_on_the_mountain
    max_steps: 80
    setup:
      - *only_these
      - *no_old_mail
      - {sqlite: *travel, sql: "INSERT INTO services {runs}; INSERT INTO fares {fares}"}
      - {sqlite: *mail, sql: "INSERT INTO messages {letters}; INSERT INTO attachments {files}"}
    may_change:
      - {sqlite: *travel, table: bookings, where: _id < 103, columns: [seats]}
    expect:
      - name: 三段的座位
        sqlite: *travel
        query: SELECT seats FROM bookings WHERE _id < 103 ORDER BY _id
        equals: "{seats}"
    solution:
      - open: 邮箱
      - tap: {id: subject, label: 航线图}
      - tap: {id: attachment}
      - generated: work

  - id: nights_without_a_bed
    instruction: 我7月1日出发，一个人连着跑好几个城市，{last}回柳川。查查晴天旅行的订单，这一路还有几个晚上我在当地没地方住？在卧铺上过夜的不算，酒店在哪个城市看店名。只告诉我总数。
    dimension: perception
    skill: text_semantics
    composition: deep_dive
    difficulty: medium
    locale: zh
    tags: [train, many_records, stale_fact]
    apps: [dev.pma.travel]
    generate: travel_bookings.py:nights_without_a_bed
    max_steps: 90
    setup: [*only_these, *no_old_mail]
    may_change: []
    expect:
      - answer: {number: "{count}"}
    solution:
      - open: 晴天旅行
      - tap: 行程
      - {scroll: up, to_end: true, about: 9}
      - answer: "{count}晚"

  - id: delay_compensation
    instruction: >-
      Arrow Rail's page on delays in May is open in Chrome. How much can I still claim for the
      trains that I booked on Brightside?
    dimension: cross_app
    skill: data_transfer
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [test, web_and_app, many_records]
    apps: [dev.pma.travel]
    generate: travel_bookings.py:delay_compensation
    max_steps: 90
    setup:
      - *only_these
      - url: rail/index.html
    may_change: []
    expect:
      - answer: {number: "{total}", unit: USD}
    solution:
      - {scroll: up, to_end: true, about: 4}
      - open: Brightside
      - tap: Trips
      - {scroll: up, to_end: true, about: 7}
      - answer: "{total} dollars"
