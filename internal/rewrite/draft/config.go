package draft

import (
	"strings"

	"github.com/adrvet/adrvet/contract"
	"github.com/adrvet/adrvet/internal/rewrite/edit"
	"github.com/adrvet/adrvet/records"
)

// ConfigBlocks names the blocks of adr.yaml that adr/v1 needs.
var ConfigBlocks = []string{"kinds", "capabilities"}

// KindsBlock spells out the default kinds, so that a team can see and change them.
const KindsBlock = `kinds:
  decision:
    verb: required
    requires: [capability, basis, agent]
    sections: [Summary]
    edges: {supersedes: decision, amends: decision, extends: decision, basis: [decision, spec]}
    mutable_after_accept: [status, enacted, superseded_by, considered, concern]
  spec:
    verb: forbidden
    requires: [capability]
    edges: {supersedes: spec, decided_by: decision}
    mutable_after_accept: all
`

// CapabilitiesBlock declares the log itself, and whatever its records already name.
func CapabilitiesBlock(existing []*records.Record) string {
	declared := edit.Map("adr", "Decision records and their contract")
	for _, r := range existing {
		if r.Contract() != contract.V1 {
			continue
		}
		for _, name := range r.Front.Get("capability").Strings() {
			if name != "*" && declared.Get(name) == nil {
				edit.Put(declared, name, edit.Text("To be described"))
			}
		}
	}
	block := edit.Map()
	edit.Put(block, "capabilities", declared)
	return edit.Render(block)
}

// BaselineBlock adopts the seeded capability, which then needs no add decision.
func BaselineBlock(date string) string {
	return "baseline: # what was there before the log, and so needs no add\n" +
		"  adopted: " + date + "\n" +
		"  capabilities: [adr]\n"
}

// Config returns the adr.yaml of a log that adopts adr/v1. Extra lines follow the contract.
func Config(date string, existing []*records.Record, extra ...string) string {
	head := "contract: " + contract.V1 + "\n" + strings.Join(extra, "")
	return strings.Join([]string{head, KindsBlock, CapabilitiesBlock(existing), BaselineBlock(date)}, "\n")
}

// PlainConfig returns the adr.yaml of an ordinary log, which marks the folder while it has no records.
func PlainConfig(extra ...string) string {
	return "contract: " + contract.V0 + "\n" + strings.Join(extra, "")
}
