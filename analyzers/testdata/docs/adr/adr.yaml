contract: adr/v1
kinds: {decision: {verb: required}}
capabilities: {export: Saving notes, search: Finding notes}
