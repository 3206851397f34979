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

// Files returns what a rule reads when it reads a log's dispositions.
func Files(_ *records.Repo, log *records.Log) []string { return []string{File(log)} }

// Read reads a log's list of maps, which may be under the key "dispositions".
// It is not ok if the file is missing, or holds something else.
func Read(src records.Source, log *records.Log) (rows []Row, problems []node.Problem, ok bool) {
	f, err := src.Read(File(log), disk.MaxConfig)
	if err != nil {
		if policy := log.Config.Policy.Dispositions; policy != nil {
			message := "cannot read " + policy.File.Text + ": " + err.Error()
			problems = []node.Problem{{Pos: policy.File.Pos, Message: message}}
		}
		return nil, problems, false
	}
	list, problems := node.YAML(f, 0, len(f.Text))
	if list == nil {
		return nil, problems, false
	}
	list = cmp.Or(list.Get("dispositions"), list)
	if !list.Is(node.List) && !list.Is(node.Null) {
		message := "this file must hold a list, with a row for each archived record, not " + list.Kind.String()
		return nil, append(problems, node.Problem{Pos: list.Pos, Message: message}), false
	}
	for _, item := range list.Items {
		rows = append(rows, Row{
			Pos:         item.Pos,
			Record:      cmp.Or(item.Get("v0"), item.Get("id"), item.Get("number")),
			Disposition: item.Get("disposition"),
			Targets:     cmp.Or(item.Get("target"), item.Get("targets")).Each(),
		})
	}
	return rows, problems, true
}
