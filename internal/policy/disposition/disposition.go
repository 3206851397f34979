// Package disposition reads the list that says what became of each archived record.
package disposition

import (
	"cmp"
	"go/token"
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/policy/vocab"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/node"
)

// What can become of a record.
const (
	Carried = "carried-forward-as"
	Merged  = "merged-into"
	Retired = "retired"
)

// All lists the dispositions.
var All = []string{Carried, Merged, Retired}

// A Row is one entry of the list.
type Row struct {
	Pos         token.Position
	Record      *node.Value // the archived record's number; nil if the row has none
	Disposition *node.Value
	Targets     []*node.Value
}

// Kind returns the row's disposition, or "" if it is missing or unknown.
func (row Row) Kind() string { return vocab.Match(row.Disposition.String(), All) }

// Ref reads the archived record's number, which may be written v0-N.
func (row Row) Ref() (records.Ref, bool) {
	return records.ParseRef(strings.TrimPrefix(strings.ToLower(row.Record.String()), "v0-"))
}

// File returns the list that the policy names, or else where one usually is.
func File(log *records.Log) string {
	if policy := log.Config.Policy.Dispositions; policy != nil {
		return log.Path(policy.File.Text)
	}
	return path.Join(log.Dir, "dispositions.yaml")
}

// Read reads a log's list of maps, perhaps under one key. It is not ok if the file is missing, or is something else.
func Read(src records.Source, log *records.Log) (rows []Row, problems []node.Problem, ok bool) {
	f, err := src.Read(File(log), disk.MaxConfig)
	if err != nil {
		if policy := log.Config.Policy.Dispositions; policy != nil {
			problems = []node.Problem{{Pos: policy.File.Pos, Message: "cannot read " + policy.File.Text + ": " + err.Error()}}
		}
		return nil, problems, false
	}
	list, problems := node.YAML(f, 0, len(f.Text))
	if list == nil {
		return nil, problems, false
	}
	if list = cmp.Or(list.Get("dispositions"), list); !list.Is(node.List) && !list.Is(node.Null) {
		return nil, append(problems, node.Problem{Pos: list.Pos, Message: "this file must hold a list, with a row for each archived record, not " + list.Kind.String()}), false
	}
	for _, item := range list.Items {
		rows = append(rows, Row{
			item.Pos, cmp.Or(item.Get("v0"), item.Get("id"), item.Get("number")),
			item.Get("disposition"), cmp.Or(item.Get("target"), item.Get("targets")).Each(),
		})
	}
	return rows, problems, true
}
