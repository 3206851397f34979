package conform

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/adrvet/adrvet/internal/base/proc"
	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

// plainGH overrides the settings that make gh write for a person, or wait for one.
var plainGH = []string{
	"CLICOLOR_FORCE=0", "NO_COLOR=1", "GH_FORCE_TTY=", "GH_PAGER=cat", "GH_PROMPT_DISABLED=1",
	"GH_DEBUG=0", // its log would bury an error
}

func (t tracker) gh(ctx context.Context, args ...string) (string, error) {
	stdout, stderr, err := proc.Run(ctx, t.dir, time.Minute, plainGH, append([]string{"gh"}, args...)...)
	if err != nil {
		return "", fmt.Errorf("gh %s %s: %w: %s", args[0], args[1], err, tail(stderr))
	}
	return stdout, nil
}

// query runs a gh command that answers in JSON.
func (t tracker) query(ctx context.Context, into any, args ...string) error {
	answer, err := t.gh(ctx, args...)
	if err != nil || strings.TrimSpace(answer) == "" {
		return err
	}
	if err := json.Unmarshal([]byte(answer), into); err != nil {
		return fmt.Errorf("gh %s %s: %w", args[0], args[1], err)
	}
	return nil
}

// issueURL ends what gh prints of a new issue: https://github.com/owner/repo/issues/12
var issueURL = pattern.New(`/issues/(?P<number>\d+)\s*$`)

// issueNumber returns 0 for anything but an issue's URL. The mark still finds that issue.
func issueNumber(address string) int {
	m, _ := issueURL.Find(address)
	number, _ := strconv.Atoi(m.Group("number"))
	return number
}

// create files an issue, and returns its number.
func (t tracker) create(ctx context.Context, title, body string) (int, error) {
	args := []string{"issue", "create", "--title", title, "--body", body}
	address, err := t.gh(ctx, append(args, t.labelFlags("--label")...)...)
	if err != nil && t.prefersEditor(ctx) {
		return t.createByAPI(ctx, title, body)
	}
	return issueNumber(address), err
}

func (t tracker) labelFlags(flag string) []string {
	var args []string
	for _, label := range t.labels {
		args = append(args, flag, label)
	}
	return args
}

// prefersEditor reports the setting under which "gh issue create" needs a terminal, whatever its flags.
func (t tracker) prefersEditor(ctx context.Context) bool {
	value, _ := t.gh(ctx, "config", "get", "prefer_editor_prompt") // an older gh does not have it
	return strings.TrimSpace(value) == "enabled"
}

func (t tracker) createByAPI(ctx context.Context, title, body string) (int, error) {
	const mutation = "mutation($input: CreateIssueInput!) { createIssue(input: $input) { issue { url } } }"
	var repo struct{ ID, URL string }
	view := []string{"repo", "view", "--json", "id,url"}
	if name := os.Getenv("GH_REPO"); name != "" {
		view = append(view, "--", name) // unlike "gh issue", it does not look there
	}
	if err := t.query(ctx, &repo, view...); err != nil {
		return 0, err
	}
	args := []string{
		"api", "graphql", "--jq", ".data.createIssue.issue.url",
		"-f", "query=" + mutation,
		"-f", "input[repositoryId]=" + repo.ID,
		"-f", "input[title]=" + title,
		"-f", "input[body]=" + body,
	}
	if home, err := url.Parse(repo.URL); err == nil && home.Host != "" {
		args = append(args, "--hostname", home.Host)
	}
	address, err := t.gh(ctx, args...)
	number := issueNumber(address)
	if err == nil && len(t.labels) > 0 {
		args := []string{"issue", "edit", strconv.Itoa(number)}
		_, err = t.gh(ctx, append(args, t.labelFlags("--add-label")...)...)
	}
	return number, err
}
