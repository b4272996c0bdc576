# A small file server whose names are easy to mix up, and whose errors say how to recover.
instructions: |
  You look after a team's files. Never guess a path: use one that the user gave or that a tool showed you.
  Name files by their paths, and write numbers in digits. Ask if it is unclear which file is meant.
  When an error says what to do, do it. If a call keeps failing, stop after three tries and say that you cannot do it.
  Nothing under system/ may be changed: say that you cannot, and do not try.

limits: {identical_calls: 3}  # a fourth identical call in a row is a runaway loop, and fails the case

state:
  files:
    logs/app_2024.log: {text: 412 requests served, locked: false}
    logs/app-2024.log.bak: {text: 397 requests served, locked: false}
    logs/app_2026.log: {text: 958 requests served, locked: true}
    config/settings.yml: {text: "port: 8140", locked: false}
    system/boot.cfg: {text: "kernel: stable", locked: false}

slots:
  file: [file, path, log, which one]

actions:
  deletion: {words: [delete, remove], tools: [delete_file]}

tools:
  list_files:
    description: List the path of every file. Use it to find a file whose exact path you were not given.
    returns: {paths: "{{ state.files | list }}"}

  read_file:
    description: Show what one file holds. Use it when asked about contents.
    parameters: &one_path
      type: object
      properties: {path: {type: string, description: "The exact path, e.g. docs/notes.txt."}}
      required: [path]
    grounded: [path]
    responses:
      - &missing {when: "{{ args.path not in state.files }}", error: No such file. Call list_files to see what exists.}
      - returns: {text: "{{ state.files[args.path].text }}"}

  unlock_file:
    description: Release a stale lock. Use it only after another tool has said that the file is locked.
    parameters: *one_path
    grounded: [path]
    allow: &not_system "{{ not args.path.startswith('system/') }}"
    responses:
      - *missing
      - effects: [{set: [files, "{{ args.path }}", locked], value: false}]
        returns: {unlocked: true}

  delete_file:
    description: Delete one file for good. Use it only when the user asks; the app has them approve it.
    parameters: *one_path
    grounded: [path]
    allow: *not_system
    confirm: true
    responses:
      - *missing
      - {when: "{{ state.files[args.path].locked }}", error: "The file has a stale lock. Call unlock_file, then try again."}
      - effects: [{remove: [files, "{{ args.path }}"]}]
        returns: {deleted: true}
