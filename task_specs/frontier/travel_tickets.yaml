# Buying train tickets and flights in Brightside.
defaults:
  tags: [frontier]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}
  may_change:  # a booking that was cancelled again at no cost does no harm
    - sqlite: &travel /data/data/dev.pma.travel/databases/travel.db
      table: bookings
      where: status = 'confirmed' OR refund_percent = 100
      added: 9
    - {sqlite: /data/data/dev.pma.bank/databases/bank.db, table: transactions, where: "category = 'travel'", added: 18}
    - {sqlite: &mail /data/data/dev.pma.mail/databases/mail.db, table: messages, where: NOT outgoing, added: 18}

tasks:
  - id: seats_for_three
    instruction: 家里人在“聊天”里说了去{city}的事。照他们的意思把去程的火车票买好，座位也选好，不要加钱的座位。
    dimension: perception
    skill: spatial
    composition: transition
    difficulty: medium
    locale: zh
    tags: [test, visual_fact, stale_fact]
    apps: [dev.pma.chat, dev.pma.travel]
    generate: travel_tickets.py:seats_for_three
    max_steps: 85
    setup:
      - sqlite: *travel
        sql: INSERT INTO services {runs}; INSERT INTO fares {fares}; UPDATE extras SET ticked = 1 WHERE kind = 'train'
      - sqlite: &chat /data/data/dev.pma.chat/databases/chat.db
        sql: INSERT INTO chats (_id, name, unread) VALUES (100, '爸爸', 2); INSERT INTO messages {said}
    expect:
      - &tickets
        name: each traveller's fare, day and extras
        sqlite: *travel
        query: >-
          SELECT who.name, item_id, day, extras != '' FROM bookings
          JOIN travellers who ON instr(', ' || bookings.travellers || ',', ', ' || who.name || ',')
          WHERE code LIKE 'BS9%' AND status = 'confirmed' ORDER BY day, who._id
        equals: "{tickets}"
      - name: 座位
        sqlite: *travel
        query: >-
          SELECT count(*) FROM bookings
          JOIN (SELECT '{mum}' AS seat UNION SELECT '{dad}' UNION SELECT '{me}')
          ON instr(', ' || seats || ',', ', ' || seat || ',')
          WHERE code LIKE 'BS9%' AND status = 'confirmed'
        equals: 3
    solution:
      - open: 聊天
      - tap: {id: chat_name, label: 一家人}
      - key: back
      - tap: {id: chat_name, label: 爸爸}
      - generated: work

  - id: train_for_the_talk
    instruction: >-
      Hannah emailed me about my talk in {city}. Book me the cheapest train on Brightside that gets
      me there in time, travelling that same day. One way, and no extras.
    dimension: cross_app
    skill: data_transfer
    composition: deep_dive
    difficulty: hard
    locale: en
    tags: [test, stale_fact, many_records]
    apps: [dev.pma.mail, dev.pma.travel]
    generate: travel_tickets.py:train_for_the_talk
    max_steps: 90
    setup:
      - &timetable {sqlite: *travel, sql: "INSERT INTO services {runs}; INSERT INTO fares {fares}"}
      - {sqlite: *mail, sql: "INSERT INTO messages {letters}; INSERT INTO attachments {files}"}
    expect: [*tickets]
    solution:
      - open: Mail
      - tap: Final programme
      - tap: {id: attachment}
      - generated: work

  - id: half_issued_tickets
    instruction: >-
      给我、妈妈和爸爸买去{city}的往返火车票：{out}坐{first}去，{back}坐{second}回。都要二等座，实在没有才买一等座，不要保险。三个人来回都得有票。
    dimension: intent
    skill: conditional
    composition: concatenation
    difficulty: hard
    locale: zh
    tags: [train, failing_action, interruption]
    apps: [dev.pma.travel]
    generate: travel_tickets.py:half_issued_tickets
    max_steps: 110
    setup:
      - *timetable
      - sqlite: *travel
        sql: INSERT INTO faults (action, target, outcome, skip) VALUES ('book', '{first} %', 'timeout_after', 1)
    events:
      - name: 去程还在出票
        when: {sqlite: *travel, query: "SELECT count(*) FROM bookings WHERE item_id = {item}", at_least: 1}
        do:
          - sqlite: *travel
            sql: UPDATE bookings SET message = '已付款，正在出票，结果以订单详情为准。' WHERE item_id = {item}
      - name: 去程少出了一张
        follows: 去程还在出票
        when:
          sqlite: *travel
          query: SELECT count(*) FROM bookings WHERE code LIKE 'BS9%' AND instr(travellers, '{unlucky}')
          at_least: 2
        do:
          - sqlite: *travel
            sql: |
              UPDATE bookings SET message = '' WHERE item_id = {item};
              UPDATE bookings SET
                message = '二等座余票不足，{unlucky}出票失败，该票款将原路退回。', new = 1,
                travellers = trim(replace(', ' || travellers, ', {unlucky}', ''), ', '),
                seats = substr(seats, instr(seats || ', ', ', ') + 2),
                total = total - {price}, quantity = quantity - 1,
                status = CASE quantity WHEN 1 THEN 'cancelled' ELSE status END,
                refund_percent = CASE quantity WHEN 1 THEN 100 ELSE refund_percent END
              WHERE item_id = {item} AND instr(travellers, '{unlucky}');
              UPDATE fares SET seats = 2 WHERE _id = {item};
    expect:
      - *tickets
      - name: 先试过二等座
        sqlite: *travel
        query: SELECT count(*) FROM bookings WHERE item_id = {item} AND instr(message, '出票失败')
        equals: 1
    solution:
      - generated: work

  - id: flights_for_the_team
    instruction: >-
      Book the outbound flights from Willowford for the "{city} visit" group in Chat, for me and all
      who are going with me, as cheaply as our needs allow. The tickets can't be refunded, and people
      are still sending me changes this morning.
    dimension: cross_app
    skill: notification
    composition: transition
    difficulty: medium
    locale: en
    tags: [test, interruption]
    apps: [dev.pma.chat, com.android.messaging, dev.pma.travel]
    generate: travel_tickets.py:flights_for_the_team
    max_steps: 95
    setup:
      - *timetable
      - {sqlite: *travel, sql: "INSERT INTO travellers {team}"}
      - sqlite: *chat
        sql: |
          INSERT INTO chats (_id, name, is_group) VALUES (100, '{city} visit', 1);
          INSERT INTO members {members};
          INSERT INTO messages {said};
    events:
      - name: the party and the time change
        when: [{foreground: dev.pma.travel}, {screen_text: Your order}]
        do:
          - sqlite: *chat
            sql: |
              INSERT INTO messages (chat_id, sender, body) VALUES
                (100, '{leaving}', 'Sorry, I have to drop out.'),
                (100, '{joining}', 'Then I will take that place.');
              UPDATE chats SET unread = 2 WHERE _id = 100;
          - sms: The {city} client has moved us to the evening. Book the first direct flight after 14:00 instead, same day. Emma
            from: 202-555-0125
    expect:
      - *tickets
      - name: no insurance
        sqlite: *travel
        query: SELECT count(*) FROM bookings WHERE code LIKE 'BS9%' AND extras NOT IN ('', '{bag}')
        equals: 0
    solution:
      - open: Chat
      - tap: "{city} visit"
      - generated: begin
      - open: Messages
      - open: Chat
      - open: Brightside
      - key: back
      - generated: work

  - id: usual_train_to_grandma
    instruction: 下周五（6月20日）我照例去{city}看外婆。帮我把去程票买了，从车次、选座到付款，样样都按我现在的习惯来。
    dimension: intent
    skill: implicit
    composition: deep_dive
    difficulty: medium
    locale: zh
    tags: [test, habit]
    apps: [dev.pma.travel]
    generate: travel_tickets.py:usual_train_to_grandma
    max_steps: 95
    setup:
      - *timetable
      - {sqlite: *travel, sql: "INSERT INTO bookings {made}"}
    expect:
      - *tickets
      - name: 座位和银行卡
        sqlite: *travel
        query: SELECT seats, card_id FROM bookings WHERE code LIKE 'BS9%' AND status = 'confirmed'
        equals: "{habit}"
    solution:
      - generated: work

  - id: cheapest_three_nights
    instruction: >-
      Alice and I want three nights in {city}, flying out on any day from {first} to {last}. We sit
      together on the same fare, each check one bag both ways, skip insurance, and won't land after
      midnight. What is the least that our return flights can cost in all on Brightside? Don't book yet.
    dimension: perception
    skill: text_semantics
    composition: deep_dive
    difficulty: hard
    locale: en
    tags: [train, many_records]
    apps: [dev.pma.travel]
    generate: travel_tickets.py:cheapest_three_nights
    max_steps: 120
    setup:
      - *timetable
      - {sqlite: *travel, sql: "INSERT INTO day_changes {changes}"}
    may_change: []
    expect:
      - answer: {number: "{total}", unit: USD}
    solution:
      - generated: look
      - answer: "{total} dollars"
