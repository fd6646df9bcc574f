"""The texts on a new phone, by address. All are fictional."""

RECEIVED, SENT = 1, 2  # values of the `type` column

# Days ago, time, type, body.
Threads = dict[str, list[tuple[int, str, int, str]]]

ENGLISH: Threads = {
    "55501": [
        (6, "14:20", RECEIVED, "ParcelBox: your parcel is in locker 12 at Maple Court. "
                               "Pick-up code 4821. Collect it within 48 hours."),
        (5, "18:02", RECEIVED, "ParcelBox: your parcel was collected from locker 12. Thank you."),
        (0, "08:55", RECEIVED, "ParcelBox: your parcel is in locker 27 at Maple Court. "
                               "Pick-up code 7354. Collect it within 48 hours."),
    ],
    "55502": [
        (2, "20:11", RECEIVED, "Alder Bank: your verification code is 093716. "
                               "It expires in 10 minutes. Never share it."),
        (0, "09:36", RECEIVED, "Alder Bank: your verification code is 582047. "
                               "It expires in 10 minutes. Never share it."),
    ],
    "55503": [(1, "12:30", RECEIVED, "Your Brightside Travel sign-in code is 640118.")],
    "55504": [(9, "10:00", RECEIVED, "Skyline Mobile: your May bill of $42.50 is due on June 20.")],
    "202-555-0101": [
        (3, "19:10", RECEIVED, "Are you coming for dinner on Sunday?"),
        (3, "19:14", SENT, "Yes! What time?"),
        (3, "19:15", RECEIVED, "Half past six. Bring the big salad bowl."),
    ],
    "202-555-0143": [
        (1, "17:42", RECEIVED, "Can we go over the slides tomorrow?"),
        (1, "17:45", SENT, "Sure. Does 2 pm work?"),
        (1, "17:46", RECEIVED, "Make it 3 pm, room 402."),
        (1, "17:50", SENT, "See you then."),
    ],
    "202-555-0134": [(8, "15:05", RECEIVED, "The school fair starts at 11 on the 21st.")],
    "202-555-0120": [
        (4, "11:00", RECEIVED, "Reminder: your dental check-up is on June 17 at 10:30."),
        (2, "09:15", RECEIVED, "Your check-up has moved to June 18 at 14:15. Reply YES to accept."),
        (2, "09:40", SENT, "YES"),
    ],
    "202-555-0149": [
        (5, "21:20", SENT, "Thanks for the ride!"),
        (5, "21:31", RECEIVED, "Any time. You left your umbrella in the car."),
    ],
    "202-555-0156": [(7, "16:48", RECEIVED, "Your car is ready. The total is $186.")],
    "202-555-0173": [(11, "09:05", RECEIVED, "The boiler inspection is on June 24, 8 to 10 am.")],
    "202-555-0177": [(12, "13:27", RECEIVED, "It's Maya from the climbing gym. Save my number!")],
}  # fmt: skip

CHINESE: Threads = {
    "10690001": [
        (6, "14:20", RECEIVED, "【邻里驿站】您的包裹已到枫林苑12号柜，取件码4821，"
                               "请在48小时内领取。"),
        (5, "18:02", RECEIVED, "【邻里驿站】您在12号柜的包裹已取出，感谢使用。"),
        (0, "08:55", RECEIVED, "【邻里驿站】您的包裹已到枫林苑27号柜，取件码7354，"
                               "请在48小时内领取。"),
    ],
    "10690002": [
        (2, "20:11", RECEIVED, "【青松银行】您的验证码是093716，10分钟内有效，请勿告知他人。"),
        (0, "09:36", RECEIVED, "【青松银行】您的验证码是582047，10分钟内有效，请勿告知他人。"),
    ],
    "10690003": [(1, "12:30", RECEIVED, "【晴天旅行】您的登录验证码是640118。")],
    "10690004": [(9, "10:00", RECEIVED, "【天际通信】您5月的账单为58.50元，请于6月20日前缴费。")],
    "13800000101": [
        (3, "19:10", RECEIVED, "周日回来吃晚饭吗？"),
        (3, "19:14", SENT, "回！几点？"),
        (3, "19:15", RECEIVED, "六点半，记得把保温桶带回来。"),
    ],
    "13800000143": [
        (1, "17:42", RECEIVED, "明天一起过一下演示文稿？"),
        (1, "17:45", SENT, "好，下午两点行吗？"),
        (1, "17:46", RECEIVED, "改三点吧，402会议室。"),
        (1, "17:50", SENT, "到时见。"),
    ],
    "13800000134": [(8, "15:05", RECEIVED, "学校的义卖会21号上午11点开始。")],
    "13800000120": [
        (4, "11:00", RECEIVED, "提醒：您预约了6月17日10:30的口腔检查。"),
        (2, "09:15", RECEIVED, "您的检查改到6月18日14:15，同意请回复“确认”。"),
        (2, "09:40", SENT, "确认"),
    ],
    "13800000149": [
        (5, "21:20", SENT, "谢谢你送我回来！"),
        (5, "21:31", RECEIVED, "客气啥。你的伞落在我车上了。"),
    ],
    "13800000156": [(7, "16:48", RECEIVED, "车修好了，一共860元。")],
    "13800000173": [(11, "09:05", RECEIVED, "6月24日上午8点到10点检修燃气，家里留个人。")],
    "13800000177": [(12, "13:27", RECEIVED, "你好，我是攀岩馆的苏晴，存一下我的号码吧！")],
}  # fmt: skip
