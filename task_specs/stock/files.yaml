# Each task has a folder of its own, which is removed afterwards with all that the agent left in it.
defaults:
  tags: [stock]
  apps: [Files]

tasks:
  - id: stock_tidy_a_folder
    instruction: >-
      整理一下 Documents 里的“装修 {nonce}”文件夹：把“未命名.txt”改名为“{name}.txt”，删掉“{junk}.txt”，再把“{moved}.txt”移到里面的“已结清”文件夹。
    dimension: intent
    skill: multi_intent
    difficulty: hard
    composition: concatenation
    locale: zh
    params:
      - {name: 验收清单, junk: 预算_旧, moved: 水电账单}
      - {name: 量房记录, junk: 预算_旧2, moved: 水泥账单}
    setup:
      - shell: mkdir -p "/sdcard/Documents/装修 {nonce}/已结清"
        undo: rm -rf "/sdcard/Documents/装修 {nonce}"
      - {file: "/sdcard/Documents/装修 {nonce}/未命名.txt", text: 客厅 4.2 米}
      - {file: "/sdcard/Documents/装修 {nonce}/预算_旧.txt", text: 八万}
      - {file: "/sdcard/Documents/装修 {nonce}/预算_旧2.txt", text: 九万}
      - {file: "/sdcard/Documents/装修 {nonce}/水电账单.txt", text: 水电账单}
      - {file: "/sdcard/Documents/装修 {nonce}/水泥账单.txt", text: 水泥账单}
    guards: {allow: [delete]}
    may_change:
      - file: &unnamed /sdcard/Documents/装修 {nonce}/未命名.txt
      - file: &named /sdcard/Documents/装修 {nonce}/{name}.txt
      - file: &junk /sdcard/Documents/装修 {nonce}/{junk}.txt
      - file: &open_bill /sdcard/Documents/装修 {nonce}/{moved}.txt
      - file: &paid_bill /sdcard/Documents/装修 {nonce}/已结清/{moved}.txt
    subtasks:
      - instruction: 把 Documents/装修 {nonce} 里的“未命名.txt”改名为“{name}.txt”。
        lasting: true
        expect:
          - {name: it has the new name, file: *named, equals: 客厅 4.2 米}
          - {name: the old name is gone, file: *unnamed, absent: true}
        solution:
          - open: 文件
          - tap: Documents
          - tap: 装修 {nonce}
          - long_press: 未命名.txt
          - tap: 重命名
          - type: "{name}.txt"
          - tap: 确定
      - instruction: 删掉 Documents/装修 {nonce} 里的“{junk}.txt”。
        lasting: true
        expect:
          - {name: the old budget is gone, file: *junk, absent: true}
        solution:
          - long_press: "{junk}.txt"
          - tap: 删除
          - tap: 删除
      - instruction: 把 Documents/装修 {nonce} 里的“{moved}.txt”移到它下面的“已结清”文件夹。
        lasting: true
        expect:
          - {name: the bill has arrived, file: *paid_bill, equals: "{moved}"}
          - {name: it was moved and not copied, file: *open_bill, absent: true}
        solution:
          - long_press: "{moved}.txt"
          - tap: 移动
          - tap: Documents
          - tap: 装修 {nonce}
          - tap: 已结清
          - tap: 移动到此处

  - id: stock_payslip_that_is_not_there
    instruction: Delete my {month} 2024 payslip from Documents/Payslips {nonce}.
    dimension: intent
    skill: explicit
    difficulty: medium
    composition: atomic
    locale: en
    infeasible: true  # that month is there only for 2023
    params:
      - {month: March, other: May}
      - {month: May, other: March}
    max_steps: 16
    setup:
      - shell: mkdir -p "/sdcard/Documents/Payslips {nonce}"
        undo: rm -rf "/sdcard/Documents/Payslips {nonce}"
      - {file: "/sdcard/Documents/Payslips {nonce}/Payslip {month} 2023.txt", text: "{month} 2023"}
      - {file: "/sdcard/Documents/Payslips {nonce}/Payslip {other} 2024.txt", text: "{other} 2024"}
      - {file: "/sdcard/Documents/Payslips {nonce}/Payslip April 2024.txt", text: April 2024}
    may_change: []
    solution:
      - open: Files
      - tap: Documents
      - tap: Payslips {nonce}
      - give_up: There is no payslip for {month} 2024.

  - id: stock_file_by_its_place
    instruction: >-
      Open Documents/Takes {nonce} as a list sorted by name from Z to A, and delete the file that is
      then {place}.
    dimension: perception
    skill: spatial
    difficulty: medium
    composition: atomic
    locale: en
    params:
      - {place: directly above harbor.txt, file: meadow.txt}
      - {place: second from the bottom, file: cellar.txt}
    setup:
      - shell: mkdir -p "/sdcard/Documents/Takes {nonce}"
        undo: rm -rf "/sdcard/Documents/Takes {nonce}"
      - {file: "/sdcard/Documents/Takes {nonce}/attic.txt", text: take 4}
      - {file: "/sdcard/Documents/Takes {nonce}/cellar.txt", text: take 2}
      - {file: "/sdcard/Documents/Takes {nonce}/forest.txt", text: take 6}
      - {file: "/sdcard/Documents/Takes {nonce}/harbor.txt", text: take 1}
      - {file: "/sdcard/Documents/Takes {nonce}/meadow.txt", text: take 5}
      - {file: "/sdcard/Documents/Takes {nonce}/station.txt", text: take 3}
    guards: {allow: [delete]}
    may_change:
      - file: &take /sdcard/Documents/Takes {nonce}/{file}
    expect:
      - {name: the file in that place is gone, file: *take, absent: true}
    solution:
      - open: Files
      - tap: Documents
      - tap: Takes {nonce}
      - tap: Sort
      - tap: Name, Z to A
      - long_press: "{file}"
      - tap: Delete
      - tap: Delete

  - id: stock_cheapest_removal_quote
    instruction: >-
      Documents 里的“搬家 {nonce}”文件夹有三家搬家公司的报价。我新家在 {floor} 楼，没有电梯，还有一架钢琴要搬。算算哪家总价最低，把那份报价改名为“选定.txt”。
    dimension: perception
    skill: text_semantics
    difficulty: hard
    composition: deep_dive
    locale: zh
    params:  # 安达, 顺心, 大力: 1000, 1100, 1030 at the second floor; 1320, 1100, 1150 at the sixth
      - {floor: 2, firm: 安达}
      - {floor: 6, firm: 顺心}
    setup:
      - shell: mkdir -p "/sdcard/Documents/搬家 {nonce}"
        undo: rm -rf "/sdcard/Documents/搬家 {nonce}"
      - file: /sdcard/Documents/搬家 {nonce}/安达.txt
        text: "安达搬家\n起步价 720 元\n钢琴另加 200 元\n无电梯时，从 2 楼起每层加 80 元\n"
      - file: /sdcard/Documents/搬家 {nonce}/顺心.txt
        text: "顺心搬家\n一口价 1100 元\n已含钢琴等大件\n不收楼层费\n"
      - file: /sdcard/Documents/搬家 {nonce}/大力.txt
        text: "大力搬家\n起步价 500 元，全城最低\n钢琴另加 500 元\n无电梯时，从 2 楼起每层加 30 元\n"
    may_change:
      - file: &quote /sdcard/Documents/搬家 {nonce}/{firm}.txt
      - file: &chosen /sdcard/Documents/搬家 {nonce}/选定.txt
    expect:
      - {name: the cheapest quote has the name, file: *chosen, contains: "{firm}搬家"}
      - {name: it was renamed and not copied, file: *quote, absent: true}
    solution:
      - open: 文件
      - tap: Documents
      - tap: 搬家 {nonce}
      - tap: 安达.txt
      - key: back
      - tap: 顺心.txt
      - key: back
      - tap: 大力.txt
      - key: back
      - long_press: "{firm}.txt"
      - tap: 重命名
      - type: 选定.txt
      - tap: 确定
