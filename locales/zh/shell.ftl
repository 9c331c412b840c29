# The desktop app's tray menu, notification buttons and dialogs.

shell-waiting =
    { $count ->
        [0] 没有待审批的卡片
       *[other] { $count } 张卡片待审批
    }
shell-paused = 已暂停 · { $waiting }
shell-open = 打开 Steward
shell-pause = 暂停
shell-resume = 恢复
shell-login = 登录时启动
shell-quit = 退出 Steward

shell-deny = 拒绝
shell-approve = 批准
shell-review = 查看

shell-not-approved = 未能批准
shell-not-denied = 未能拒绝
shell-failed = 操作未成功
shell-cannot-start = Steward 无法启动
