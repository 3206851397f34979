package conform

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/base/printable"
	"github.com/adrvet/adrvet/internal/base/proc"
)

// A Tracker keeps one open GitHub issue for each record that does not pass, through gh.
type Tracker struct {
	Dir    string
	Labels []string // for a new issue
}

type issue struct {
	Number      int
	Body, State string
}

// Sync files, updates or closes the issue of each record in a run.
func (t Tracker) Sync(ctx context.Context, run *Run) error {
	var open []issue
	if err := t.query(ctx, &open, "list", "--state", "open", "--search", `"adrvet conform" in:title`, "--limit", "1000", "--json", "number,body"); err != nil {
		return err // without the list, filing might make a second issue
	}
	var errs []error
	for _, res := range run.Results {
		if err := t.sync(ctx, res, open); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", res.ID, err))
		}
	}
	return errors.Join(errs...)
}

var issueURL = lazy.Regexp(`/issues/(\d+)\s*$`)

func (t Tracker) sync(ctx context.Context, res *Result, open []issue) error {
	// The mark finds the issue when there is no history, as on a fresh CI machine.
	// The history finds one that is too new for GitHub's search.
	mark := "<!-- adrvet conform " + url.QueryEscape(res.key) + " -->"
	if i := slices.IndexFunc(open, func(is issue) bool { return strings.HasPrefix(is.Body, mark) }); i >= 0 {
		res.Issue = open[i].Number
	} else if res.Issue != 0 {
		var known issue
		if err := t.query(ctx, &known, "view", strconv.Itoa(res.Issue), "--json", "state"); err != nil {
			res.Issue = 0 // it may be deleted; the next run goes by the mark
			return err
		} else if known.State == "CLOSED" {
			res.Issue = 0
		}
	}
	number := strconv.Itoa(res.Issue)
	text := []string{"--title", res.issueTitle(), "--body", mark + "\n" + res.markdown() + footer}
	switch {
	case res.Outcome == Pass && res.Issue == 0:
		return nil
	case res.Outcome == Pass:
		_, err := t.gh(ctx, "close", number, "--comment", "Its checks pass again.")
		if err == nil {
			res.Issue = 0
		}
		return err
	case res.Issue != 0:
		_, err := t.gh(ctx, append([]string{"edit", number}, text...)...)
		return err
	}
	for _, label := range t.Labels {
		text = append(text, "--label", label)
	}
	created, err := t.gh(ctx, append([]string{"create"}, text...)...)
	if m := issueURL().FindStringSubmatch(created); m != nil {
		res.Issue, _ = strconv.Atoi(m[1]) // the mark still finds it
	}
	return err
}

const footer = "\nA check turns green when the code is fixed or the decision is superseded, not when the check is weakened.\n"

func (res *Result) issueTitle() string {
	return "adrvet conform: " + printable.Text(res.ID) + map[Action]string{
		Repoint: " names a check that has moved", FixCode: " fails its checks", Supersede: " keeps failing; supersede it?",
	}[res.Action]
}

func (t Tracker) query(ctx context.Context, into any, args ...string) error {
	answer, err := t.gh(ctx, args...)
	if err != nil || strings.TrimSpace(answer) == "" {
		return err
	}
	if err := json.Unmarshal([]byte(answer), into); err != nil {
		return fmt.Errorf("gh issue %s: %w", args[0], err)
	}
	return nil
}

func (t Tracker) gh(ctx context.Context, args ...string) (string, error) {
	stdout, stderr, err := proc.Run(ctx, t.Dir, time.Minute, append([]string{"gh", "issue"}, args...)...)
	if err != nil {
		return "", fmt.Errorf("gh issue %s: %w: %s", args[0], err, tail(stderr))
	}
	return stdout, nil
}
