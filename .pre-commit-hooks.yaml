# require_serial keeps the files of one package in one run.
- id: urllint
  name: urllint
  description: Find URL percent-encoding bugs in Go source.
  entry: urllint
  language: golang
  types: [go]
  require_serial: true

- id: urllint-fix
  name: urllint -fix
  description: Repair URL percent-encoding bugs where that is safe, and report the rest.
  entry: urllint -fix
  language: golang
  types: [go]
  require_serial: true
