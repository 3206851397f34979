contract: adr/v1
kinds:
  decision:
    description: Why a choice was made
    verb: required
    requires: [capability]
    sections: [Summary]
    statuses: [proposed, accepted]
    edges: {supersedes: decision}
    mutable_after_accept: [status]
  note: {mutable_after_accept: all}
verbs: [add, cut]
basis_sources: [evidence]
capabilities: {cart: Holding goods}
surfaces:
  cli: {description: Commands, inventory: shop --commands, pattern: "cmd_{name}"}
baseline: {adopted: "2026-01-05", capabilities: [cart]}
dir: docs/decisions
statuses: [Draft, Accepted]
aliases: {angenommen: accepted}
domains:
  web: {description: The site, name: Web, range: [100, 199], folder: web, exceptions: [7, ADR-12]}
legacy: {range: [1, 99], retired: true, label: Old, defining_adr: 100}
defaults: {status: proposed}
policy:
  frozen: {mutable: [Owner]}
  enforcement: {grandfathered: [12], deny: [tidy]}
  alternatives: {all: true}
  required-record: {paths: ["api/**"]}
  fields:
    Kind: {description: When it was written, values: [Before, After], required: true, immutable: true}
    Progress: {required_when: {Kind: Before}}
  dispositions: {file: docs/dispositions.yaml, archive: docs/old}
lint: {preset: relaxed, rules: {links: "off"}, baseline: .adrvet-baseline.json}
cite: {exclude: [scripts], foreign: [other-project], placement: any, shipped: any}
viewer: less
project_name: Shop
repository: example.com/shop
x-team: web
