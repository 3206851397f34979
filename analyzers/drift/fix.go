package drift

import (
	"net/url"
	"path"
	"strings"

	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/policy/drift"
	"github.com/adrvet/adrvet/internal/policy/frozentext"
	"github.com/adrvet/adrvet/internal/policy/named"
	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
	"github.com/adrvet/adrvet/rule/finding"
)

// repoint returns the fix that makes each renamed path follow its file, or nil if none may.
func repoint(d drift.Drift) *finding.Fix {
	var edits []source.Edit
	for _, loss := range d.Losses {
		if text := newText(d.Record, loss); text != "" {
			edits = append(edits, source.Edit{Start: loss.Start, End: loss.End, New: text})
		}
	}
	if edits == nil {
		return nil
	}
	return &finding.Fix{Message: "Write the new path", File: d.Record.File, Edits: edits}
}

// newText returns what to write in place of a name, or "" to leave it.
func newText(r *records.Record, loss drift.Loss) string {
	if loss.Now == "" {
		return ""
	}
	if loss.Kind == named.Link { // even a frozen record may have its links repaired
		target := url.URL{Path: tree.Relative(loss.Anchor, loss.Now)}
		return target.String()
	}
	anchor := loss.Anchor
	if anchor != path.Dir(r.Path) {
		anchor = path.Clean(r.Log.Root)
	}
	text := tree.Relative(anchor, loss.Now)
	breaksSpan := strings.ContainsAny(text, "`|\n")
	forbidden := frozentext.IsFrozen(r) && !frozentext.FollowsFile(loss.Text, text)
	if breaksSpan || forbidden {
		return ""
	}
	return text
}
