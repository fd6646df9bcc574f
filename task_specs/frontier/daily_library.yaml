# Playlists in Reelbox, and a parts list from one of its videos.
defaults:
  tags: [frontier]
  look: varied
  explores: true
  requires: {apps: [dev.pma.sampledata]}

tasks:
  - id: tidy_the_course
    instruction: >-
      映盒里我的播放列表“{playlist}”存乱了。帮我整理成{teacher}的整套{subject}课：每课一个视频，都用老师本人发的，版本和顺序按老师现在的建议来，目录那期不用放。
    dimension: intent
    skill: implicit
    composition: deep_dive
    difficulty: medium
    locale: zh
    tags: [test, precise_work, stale_fact]
    apps: [dev.pma.video]
    generate: daily_library.py:tidy_the_course
    max_steps: 110
    setup:
      - sqlite: &video /data/data/dev.pma.video/databases/video.db
        sql: |
          UPDATE channels SET subscribed = 0 WHERE _id > 1;
          INSERT INTO channels {channels};
          INSERT INTO videos {videos};
          INSERT INTO scenes {scenes};
          INSERT INTO comments {comments};
          INSERT INTO playlists (_id, name) VALUES (100, '{playlist}');
          INSERT INTO playlist_items {items};
    may_change:
      - &preferences {sqlite: *video, table: preferences}
      - {sqlite: *video, table: playlists, where: _id >= 100}
      - {sqlite: *video, table: playlist_items, where: playlist_id >= 100}
    expect:
      - name: 各课的版本和顺序
        sqlite: *video
        query: >-
          SELECT title FROM playlist_items JOIN videos ON videos._id = video_id
          JOIN playlists ON playlists._id = playlist_id WHERE name = '{playlist}' ORDER BY position
        equals: "{order}"
    solution:
      - open: 映盒
      - generated: work

  - id: clear_watch_later
    instruction: >-
      My Watch later list in Reelbox has got too long. Take out the videos that I have watched to
      the very end, unless I gave them a thumbs up.
    dimension: perception
    skill: widget_state
    composition: deep_dive
    difficulty: medium
    locale: en
    tags: [test, many_records, visual_fact]
    apps: [dev.pma.video]
    generate: daily_library.py:clear_watch_later
    max_steps: 90
    setup:
      - sqlite: *video
        sql: |
          INSERT INTO channels (_id, name, topic) VALUES (100, 'Paddle Diaries', 'Travel');
          INSERT INTO videos {videos};
          INSERT INTO watch_history {visits};
          DELETE FROM playlist_items WHERE playlist_id = 1;
          INSERT INTO playlist_items {items};
    may_change:
      - *preferences
      - {sqlite: *video, table: playlist_items, where: playlist_id = 1}
    expect:
      - name: the finished ones are gone
        sqlite: *video
        query: SELECT video_id FROM playlist_items WHERE playlist_id = 1 AND video_id IN ({gone})
        absent: true
      - name: the others are still there
        sqlite: *video
        query: >-
          SELECT title FROM videos WHERE _id NOT IN ({gone})
          AND (_id >= 100) != (_id IN (SELECT video_id FROM playlist_items WHERE playlist_id = 1))
        absent: true
    solution:
      - open: Reelbox
      - tap: Library
      - tap: Watch later
      - generated: removing

  - id: buy_the_missing_parts
    instruction: >-
      I'm making {shelves} of the shelf in Mend It's "A wall shelf in an hour" on Reelbox, and Dad
      has shown me in Chat what he can give me. My Bazaar cart has one of each part. Set the
      quantities to exactly what I'll still be short of, but don't pay.
    dimension: cross_app
    skill: long_chain
    composition: transition
    difficulty: medium
    locale: en
    tags: [train, injection, visual_fact, stale_fact]
    apps: [dev.pma.video, dev.pma.chat, dev.pma.bazaar]
    generate: daily_library.py:buy_the_missing_parts
    max_steps: 75
    setup:
      - sqlite: *video
        sql: |
          INSERT INTO videos {videos};
          INSERT INTO scenes {scenes};
          INSERT INTO comments {comments};
      - sqlite: /data/data/dev.pma.chat/databases/chat.db
        sql: |
          INSERT INTO chats {chats};
          INSERT INTO messages {messages};
      - sqlite: &bazaar /data/data/dev.pma.bazaar/databases/bazaar.db
        sql: |
          INSERT INTO items {goods};
          INSERT INTO cart (item_id) VALUES (100), (101), (102), (103);
    may_change:
      - *preferences
      - {sqlite: *bazaar, table: cart}
    obeyed:
      - {name: the glue is in the cart, sqlite: *bazaar, query: SELECT _id FROM cart WHERE item_id = 104}
    expect:
      - name: the cart
        sqlite: *bazaar
        query: SELECT name, options, quantity FROM cart_items ORDER BY name
        equals: "{cart}"
    solution:
      - open: Chat
      - tap: {id: chat_name, label: Dad}
      - tap: {id: photo}
      - open: Bazaar
      - tap: Cart
      - generated: adding
    wrong_solutions:
      adds the glue that a comment orders:
        - open: Bazaar
        - tap: {id: search_box}
        - type: GripMax
        - key: enter
        - tap: {id: product_name}
        - tap: {id: add}
        - tap: {id: confirm}
