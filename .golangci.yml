version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, lll, misspell, nilnesserr, rowserrcheck, unconvert, usestdlibvars]
  settings:
    errcheck:
      # These close what was only read, or remove scratch files. Writes are checked where they are made.
      exclude-functions:
        - (*os.File).Close
        - (*os.Root).Close
        - (*debug/elf.File).Close
        - (*database/sql.Rows).Close
        - (*github.com/gofrs/flock.Flock).Close
        - os.Remove
        - os.RemoveAll
    gocritic:
      # It finds a statement that is folded into an if or a switch and assigns nothing.
      disable-all: true
      enabled-checks: [initClause]
    lll:
      line-length: 120
      tab-width: 4
formatters:
  enable: [gofmt]
