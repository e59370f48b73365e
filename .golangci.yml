version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, nilnesserr, rowserrcheck, unconvert, usestdlibvars]
  settings:
    errcheck:
      # These close what was only read, or remove scratch files. Writes are checked where they are made.
      exclude-functions:
        - (*os.File).Close
        - (*os.Root).Close
        - (*database/sql.Rows).Close
        - (*github.com/gofrs/flock.Flock).Close
        - os.Remove
        - os.RemoveAll
formatters:
  enable: [gofmt]
