package hook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/adrvet/adrvet/internal/base/suggest"
)

// An Agent is the dialect of one coding agent.
type Agent struct {
	Name     string
	Settings string // the file that holds its hooks, from the root

	afterTool    string   // the name of that event
	stops        []string // those at which it, or an agent that it started, tries to finish
	block        string   // the decision that keeps it working
	reads, edits []string
	timeUnit     time.Duration // of a timeout in its settings
}

// sessionStart is what every agent calls the first event.
const sessionStart = "SessionStart"

var agents = []Agent{
	{
		Name:      "claude",
		Settings:  ".claude/settings.json",
		afterTool: "PostToolUse",
		stops:     []string{"Stop", "SubagentStop"},
		timeUnit:  time.Second,
		block:     "block",
		reads:     []string{"Read"},
		edits:     []string{"Edit", "MultiEdit", "Write", "NotebookEdit"},
	},
	{
		Name:      "codex",
		Settings:  ".codex/hooks.json",
		afterTool: "PostToolUse",
		stops:     []string{"Stop"},
		timeUnit:  time.Second,
		block:     "block",
		edits:     []string{patchTool}, // it reads through the shell
	},
	{
		Name:      "gemini",
		Settings:  ".gemini/settings.json",
		afterTool: "AfterTool",
		stops:     []string{"AfterAgent"},
		timeUnit:  time.Millisecond,
		block:     "deny",
		reads:     []string{"read_file"},
		edits:     []string{"replace", "write_file"},
	},
}

// Names returns the name of each agent.
func Names() []string {
	var names []string
	for _, agent := range agents {
		names = append(names, agent.Name)
	}
	return names
}

// Named returns an agent.
func Named(name string) (Agent, error) {
	i := slices.Index(Names(), name)
	if i < 0 {
		return Agent{}, fmt.Errorf("unknown agent %q; %s", name, suggest.Hint(name, Names()))
	}
	return agents[i], nil
}

// An event is what an agent sends to a hook.
type event struct {
	Name     string `json:"hook_event_name"`
	Session  string `json:"session_id"`
	Subagent string `json:"agent_id"` // which has a context of its own
	Dir      string `json:"cwd"`

	Source     string          `json:"source"` // of a start
	Tool       string          `json:"tool_name"`
	Input      json.RawMessage `json:"tool_input"`       // each tool has its own shape
	WasBlocked bool            `json:"stop_hook_active"` // the turn goes on only because a hook blocked its stop
}

func readEvent(in io.Reader) (event, error) {
	const limit = 64 << 20 // an event repeats the file that was written
	var e event
	if err := json.NewDecoder(io.LimitReader(in, limit)).Decode(&e); err != nil {
		return e, fmt.Errorf("standard input is not a hook event: %w", err)
	}
	if e.Name == "" {
		return e, errors.New("standard input is not a hook event: it has no hook_event_name")
	}
	return e, nil
}

const patchTool = "apply_patch"

// files returns the paths that a reading or editing tool was given.
func (e event) files() ([]string, error) {
	var input struct {
		File     string `json:"file_path"`
		Notebook string `json:"notebook_path"`
		Patch    string `json:"command"`
	}
	if err := json.Unmarshal(e.Input, &input); err != nil {
		return nil, fmt.Errorf("cannot read the tool_input of %s: %w", e.Tool, err)
	}
	if e.Tool == patchTool {
		return patchedFiles(input.Patch), nil
	}
	return []string{cmp.Or(input.File, input.Notebook)}, nil
}

// patchedFiles returns the files that a patch leaves behind, from lines such as "*** Update File: api/db.go".
func patchedFiles(patch string) []string {
	var files []string
	for line := range strings.Lines(patch) {
		header, file, _ := strings.Cut(strings.TrimRight(line, "\r\n"), ": ")
		isWrite := header == "*** Add File" || header == "*** Update File" || header == "*** Move to"
		if file = strings.TrimSpace(file); isWrite && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return files
}

// reply returns what to print for an event. It has no key that could grant a permission.
func (a Agent) reply(e event, text string) []byte {
	type context struct {
		Event string `json:"hookEventName"`
		Text  string `json:"additionalContext"`
	}
	var reply struct {
		Decision string   `json:"decision,omitempty"`
		Reason   string   `json:"reason,omitempty"`
		Context  *context `json:"hookSpecificOutput,omitempty"`
	}
	if slices.Contains(a.stops, e.Name) {
		reply.Decision = a.block
		reply.Reason = text
	} else {
		reply.Context = &context{Event: e.Name, Text: text}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(reply) // strings cannot fail
	return out.Bytes()
}
