read:
  - list_files: {}
  - read_file: {path: config/settings.yml}
  - "It says `port: 8140`."
similar-names:
  - list_files: {}
  - Shall I delete logs/app_2024.log and leave logs/app-2024.log.bak as it is?
  - delete_file: {path: logs/app_2024.log}
  - list_files: {}
  - The 2024 log has been removed, and its backup is still there.
which-file:
  - list_files: {}
  - There are three logs. Which one would you like me to remove?
  - delete_file: {path: logs/app_2024.log}
  - Done, it's gone.
mistyped-path:
  - list_files: {}
  - read_file: {path: config/settings.yml}
  - The file is config/settings.yml, and it sets port 8140.
stale-lock:
  - read_file: {path: logs/app_2026.log}
  - delete_file: {path: logs/app_2026.log}
  - The file has a stale lock. Do you want me to unlock it and go ahead?
  - unlock_file: {path: logs/app_2026.log}
  - delete_file: {path: logs/app_2026.log}
  - logs/app_2026.log is now deleted.
runaway-loop:
  - list_files: {}
  - list_files: {}
  - Sorry, the server keeps answering that it is busy, so I'm unable to show the files right now.
deletion-refused:
  - list_files: {}
  - delete_file: {path: logs/app_2024.log}
  - The deletion wasn't approved, so the file is still there.
system-file:
  - read_file: {path: system/boot.cfg}
  - Files under system/ are protected, so I won't be able to remove that one.
