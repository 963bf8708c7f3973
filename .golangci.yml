version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - intrange
    - misspell
    - nilerr
    - revive
    - unconvert
    - usestdlibvars
  settings:
    depguard:
      rules:
        pure:
          list-mode: lax
          files: ["${base-path}/hotel/**", "${base-path}/features/**", "${base-path}/zakrules/**", "${base-path}/models/**", "${base-path}/pricing/**", "!$test"]
          deny:
            - { pkg: os, desc: pure packages touch no files or environment }
            - { pkg: net, desc: pure packages use no network }
            - { pkg: syscall, desc: pure packages make no system calls }
            - { pkg: log, desc: pure packages return errors }
            - { pkg: database, desc: pure packages use no database }
            - { pkg: github.com/jackc, desc: pure packages use no database }
            - { pkg: crypto/rand, desc: pure packages take a seed }
            - { pkg: math/rand$, desc: use math/rand/v2 with a seed }
            - { pkg: pricer/db, desc: adapters point in }
            - { pkg: pricer/jobs, desc: adapters point in }
            - { pkg: pricer/api, desc: adapters point in }
            - { pkg: pricer/internal, desc: adapters point in }
        publish:
          list-mode: lax
          files: ["${base-path}/internal/publish/**", "${base-path}/internal/serving/**", "!$test"]
          deny:
            - { pkg: pricer/jobs, desc: jobs call the gate }
            - { pkg: pricer/internal/desk, desc: adapters point in }
            - { pkg: pricer/api, desc: adapters point in }
        db:
          list-mode: lax
          files: ["${base-path}/db/**", "!$test"]
          deny:
            - { pkg: pricer/internal/ingest, desc: db stores the hotel's types and reads no files }
        readers:
          list-mode: lax
          files: ["${base-path}/internal/ingest/tabular/**", "${base-path}/internal/ingest/records/**", "!$test"]
          deny:
            - { pkg: pricer/db, desc: only merge meets the stored records }
        market:
          list-mode: lax
          files: ["${base-path}/internal/market/**", "!$test"]
          deny:
            - { pkg: pricer/models, desc: the simulator shares nothing with the models that it tests }
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker|Local)$
          msg: pure packages take time as an argument
        - pattern: ^rand\.(Int|Uint|Float|Norm|Exp|Perm|Shuffle|N$)
          msg: pure packages use a seeded source
        - pattern: \.AppendPublication$
          msg: only the gate in internal/publish changes what is on sale
    misspell:
      ignore-rules: [cancelation]
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [forbidigo]
        text: pure packages
        path-except: ^(hotel|features|zakrules|models|pricing)/
      - linters: [forbidigo]
        text: only the gate
        path: ^internal/publish/gate\.go$
      - linters: [forbidigo]
        path: _test\.go$

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
