# The desktop app's tray menu, notification buttons and dialogs.

shell-waiting =
    { $count ->
        [0] No cards waiting
        [1] 1 card waiting
       *[other] { $count } cards waiting
    }
shell-paused = Paused · { $waiting }
shell-open = Open Steward
shell-pause = Pause
shell-resume = Resume
shell-login = Start at login
shell-quit = Quit Steward

shell-deny = Deny
shell-approve = Approve
shell-review = Review

shell-not-approved = That was not approved
shell-not-denied = That could not be denied
shell-failed = That did not work
shell-cannot-start = Steward cannot start
