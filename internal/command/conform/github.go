package conform

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/proc"
)

// A tracker keeps one open GitHub issue for each record that does not pass, through gh.
type tracker struct {
	dir    string
	labels []string // for a new issue
}

type issue struct {
	Number      int
	Body, State string
}

// sync files, updates or closes the issue of each record in a run.
func (t tracker) sync(ctx context.Context, run *Run) error {
	var open []issue
	err := t.query(ctx, &open, "list", "--state", "open", "--search", `"adrvet conform" in:title`,
		"--limit", "1000", "--json", "number,body")
	if err != nil {
		return err // without the list, filing might make a second issue
	}
	var errs []error
	for _, res := range run.Results {
		if err := t.syncRecord(ctx, res, open); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", res.ID, err))
		}
	}
	return errors.Join(errs...)
}

func (t tracker) syncRecord(ctx context.Context, res *Result, open []issue) error {
	var err error
	res.Issue, err = t.openIssue(ctx, res, open)
	switch {
	case err != nil:
		return err
	case res.Outcome == Pass && res.Issue == 0:
		return nil
	case res.Outcome == Pass:
		return t.close(ctx, res)
	case res.Issue == 0:
		return t.create(ctx, res)
	}
	return t.edit(ctx, res)
}

// openIssue returns the number of the record's open issue, or 0. The mark finds
// it when there is no history, as on a fresh CI machine. The history finds one
// that is too new for GitHub's search.
func (t tracker) openIssue(ctx context.Context, res *Result, open []issue) (int, error) {
	mark := res.issueMark()
	for _, candidate := range open {
		if strings.HasPrefix(candidate.Body, mark) {
			return candidate.Number, nil
		}
	}
	if res.Issue == 0 {
		return 0, nil
	}
	var remembered issue
	if err := t.query(ctx, &remembered, "view", strconv.Itoa(res.Issue), "--json", "state"); err != nil {
		return 0, err // it may be deleted; the next run goes by the mark
	}
	if remembered.State == "CLOSED" {
		return 0, nil
	}
	return res.Issue, nil
}

// issueURL ends what gh prints of a new issue: https://github.com/owner/repo/issues/12
var issueURL = lazy.Regexp(`/issues/(?P<number>\d+)\s*$`)

func (t tracker) create(ctx context.Context, res *Result) error {
	args := []string{"create", "--title", res.issueTitle(), "--body", res.issueBody()}
	for _, label := range t.labels {
		args = append(args, "--label", label)
	}
	created, err := t.gh(ctx, args...)
	if m := issueURL().FindStringSubmatch(created); m != nil {
		res.Issue, _ = strconv.Atoi(m[issueURL().SubexpIndex("number")]) // the mark still finds it
	}
	return err
}

func (t tracker) edit(ctx context.Context, res *Result) error {
	_, err := t.gh(ctx, "edit", strconv.Itoa(res.Issue), "--title", res.issueTitle(), "--body", res.issueBody())
	return err
}

func (t tracker) close(ctx context.Context, res *Result) error {
	if _, err := t.gh(ctx, "close", strconv.Itoa(res.Issue), "--comment", "Its checks pass again."); err != nil {
		return err
	}
	res.Issue = 0
	return nil
}

// issueMark opens the body of the record's issue, so that a later run can find it.
func (res *Result) issueMark() string {
	return "<!-- adrvet conform " + url.QueryEscape(res.key) + " -->"
}

func (res *Result) issueTitle() string {
	title := "adrvet conform: " + printable.Text(res.ID)
	switch res.Action {
	case Repoint:
		title += " names a check that has moved"
	case FixCode:
		title += " fails its checks"
	case Supersede:
		title += " keeps failing; supersede it?"
	}
	return title
}

func (res *Result) issueBody() string {
	const footer = "A check turns green when the code is fixed or the decision is superseded, " +
		"not when the check is weakened."
	return res.issueMark() + "\n" + res.markdown() + "\n" + footer + "\n"
}

// query runs a gh command that answers in JSON.
func (t tracker) query(ctx context.Context, into any, args ...string) error {
	answer, err := t.gh(ctx, args...)
	if err != nil || strings.TrimSpace(answer) == "" {
		return err
	}
	if err := json.Unmarshal([]byte(answer), into); err != nil {
		return fmt.Errorf("gh issue %s: %w", args[0], err)
	}
	return nil
}

func (t tracker) gh(ctx context.Context, args ...string) (string, error) {
	stdout, stderr, err := proc.Run(ctx, t.dir, time.Minute, append([]string{"gh", "issue"}, args...)...)
	if err != nil {
		return "", fmt.Errorf("gh issue %s: %w: %s", args[0], err, tail(stderr))
	}
	return stdout, nil
}
