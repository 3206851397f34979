version: "2"
linters:
  enable: [adrvet]
  settings:
    custom:
      adrvet:
        type: module
        description: checks decision records and the citations of them
        settings:
          strict: false # true reports warnings too, and they then fail the run
