package hook

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tailscale/hujson"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/internal/rewrite/change"
	"github.com/adrvet/adrvet/records/source"
)

// Install adds the hooks that the repository's settings for the agent lack. It returns
// the change as a diff, which is "" if there was nothing to add.
func (a Agent) Install(ctx context.Context, opts Options, dryRun bool) (diff string, err error) {
	ws := opts.Workspace
	root := ws.Root()
	if !tree.IsRoot(root) {
		return "", fmt.Errorf("%s is not in a repository", ws.Dir) // in a home folder, they would be the user's own settings
	}
	unlock, err := change.Lock(ctx, root, ws.Note)
	if err != nil {
		return "", err
	}
	defer unlock()

	plan := change.At(root)
	merge := func(old *source.File) ([]byte, error) { return a.merge(old, opts.Program) }
	if err := plan.Rewrite(a.Settings, merge); err != nil {
		return "", err
	}
	if dryRun {
		return plan.Diff(), nil
	}
	return plan.Diff(), plan.Commit(ctx)
}

// A group is one entry under an event. All three agents give it this shape.
type group struct {
	Matcher string    `json:"matcher,omitempty"`
	Hooks   []handler `json:"hooks"`
}

type handler struct {
	Type    string   `json:"type"`
	Command string   `json:"command"`
	Args    []string `json:"args,omitempty"`
	Timeout float64  `json:"timeout"`
}

// merge returns the settings with our entries. All else keeps its order, its layout and its comments.
func (a Agent) merge(old *source.File, program string) ([]byte, error) {
	text := old.Text
	if strings.TrimSpace(text) == "" {
		text = "{}\n"
	}
	settings, err := hujson.Parse([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("%s was not changed, since it is not JSON: %s",
			old.Path, strings.TrimPrefix(err.Error(), "hujson: "))
	}
	misshapen := func(v *hujson.Value, what, shape string) error {
		return fmt.Errorf("%s: %s is not %s, so the file was not changed", old.Pos(v.StartOffset), what, shape)
	}
	top, ok := settings.Value.(*hujson.Object)
	if !ok {
		return nil, misshapen(&settings, "this", "an object")
	}
	layout := layoutOf(text)
	hooks := layout.member(top, 1, "hooks", &hujson.Object{})
	events, ok := hooks.Value.(*hujson.Object)
	if !ok {
		return nil, misshapen(hooks, "hooks", "an object")
	}
	isOurs := func(group hujson.Value) bool { return a.runs(group, program) }
	for _, event := range append([]string{sessionStart, a.afterTool}, a.stops...) {
		entry := layout.member(events, 2, event, &hujson.Array{})
		groups, ok := entry.Value.(*hujson.Array)
		if !ok {
			return nil, misshapen(entry, event, "a list")
		}
		if !slices.ContainsFunc(groups.Elements, isOurs) {
			layout.add(groups, 3, a.group(event, program))
		}
	}

	merged := string(settings.Pack())
	if merged == old.Text {
		return old.Apply()
	}
	return old.Apply(source.Edit{End: len(old.Text), New: merged})
}

func (a Agent) group(event, program string) group {
	timeout := time.Minute
	if slices.Contains(a.stops, event) {
		timeout = 10 * time.Minute // it may have to compile the Go code
	}
	command := program + " hook " + a.Name
	g := group{Hooks: []handler{{Type: "command", Command: command, Timeout: float64(timeout / a.timeUnit)}}}
	if event == a.afterTool {
		g.Matcher = strings.Join(slices.Concat(a.reads, a.edits), "|")
	}
	return g
}

// runs reports whether a group runs this hook, even in a user's own way: "go tool adrvet hook claude --base dev".
func (a Agent) runs(v hujson.Value, program string) bool {
	v = v.Clone()
	v.Standardize()
	var g group
	_ = json.Unmarshal(v.Pack(), &g) // whatever has another shape is not ours
	return slices.ContainsFunc(g.Hooks, func(h handler) bool {
		line := h.Command + " " + strings.Join(h.Args, " ")
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\n'\";", r) })
		return strings.Contains(line, program) && slices.Contains(words, "hook") && slices.Contains(words, a.Name)
	})
}

// A layout is the white space by which a file indents each level.
type layout string

var firstIndent = lazy.Regexp(`(?m)^(?P<indent>[ \t]+)"`)

func layoutOf(text string) layout {
	if match := firstIndent().FindStringSubmatch(text); match != nil {
		return layout(match[firstIndent().SubexpIndex("indent")])
	}
	return "  "
}

func (l layout) indent(depth int) string { return strings.Repeat(string(l), depth) }

// member returns an object's member, which it first adds if there is none. Of two with one name, the last counts.
func (l layout) member(object *hujson.Object, depth int, name string, empty hujson.ValueTrimmed) *hujson.Value {
	for i, member := range slices.Backward(object.Members) {
		if member.Name.Value.(hujson.Literal).String() == name {
			return &object.Members[i].Value
		}
	}
	object.Members = append(object.Members, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: l.openLine(&object.AfterExtra, depth), Value: hujson.String(name)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: empty},
	})
	return &object.Members[len(object.Members)-1].Value
}

// add appends a group to a list.
func (l layout) add(list *hujson.Array, depth int, g group) {
	text, _ := json.MarshalIndent(g, l.indent(depth), string(l)) // strings cannot fail
	value, _ := hujson.Parse(text)                               // nor can what was just written
	value.BeforeExtra = l.openLine(&list.AfterExtra, depth)
	list.Elements = append(list.Elements, value)
}

// openLine returns what goes before a new last item, given what stood before the closing bracket.
// A comment there stays with the item that it followed.
func (l layout) openLine(beforeClose *hujson.Extra, depth int) hujson.Extra {
	comments := string(bytes.TrimRight(*beforeClose, " \t\r\n"))
	*beforeClose = hujson.Extra("\n" + l.indent(depth-1))
	return hujson.Extra(comments + "\n" + l.indent(depth))
}
