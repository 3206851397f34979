package conform

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/adrvet/adrvet/internal/base/printable"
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
	err := t.query(ctx, &open, "issue", "list", "--state", "open", "--search", `"adrvet conform" in:title`,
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
	for _, res := range run.ended {
		if err := t.end(ctx, res, open); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", res.ID, err))
		}
	}
	return errors.Join(errs...)
}

// end closes the issue of a record that is no longer in force, if it has one.
func (t tracker) end(ctx context.Context, res *Result, open []issue) error {
	if res.Issue != 0 {
		res.Outcome = ended // so that the history forgets the number
	}
	var err error
	res.Issue, err = t.openIssue(ctx, res, open)
	if err != nil || res.Issue == 0 {
		return err
	}
	return t.close(ctx, res, "The decision is no longer in force.")
}

func (t tracker) syncRecord(ctx context.Context, res *Result, open []issue) error {
	if res.Outcome == NotRun {
		return nil // nothing new is known of the record
	}
	var err error
	res.Issue, err = t.openIssue(ctx, res, open)
	switch {
	case err != nil:
		return err
	case res.Outcome == Pass && res.Issue == 0:
		return nil
	case res.Outcome == Pass:
		return t.close(ctx, res, "Its checks pass again.")
	case res.Issue == 0:
		res.Issue, err = t.create(ctx, res.issueTitle(), res.issueBody())
		return err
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
	if err := t.query(ctx, &remembered, "issue", "view", strconv.Itoa(res.Issue), "--json", "state"); err != nil {
		return 0, err // it may be deleted; the next run goes by the mark
	}
	if remembered.State == "CLOSED" {
		return 0, nil
	}
	return res.Issue, nil
}

func (t tracker) edit(ctx context.Context, res *Result) error {
	_, err := t.gh(ctx, "issue", "edit", strconv.Itoa(res.Issue), "--title", res.issueTitle(), "--body", res.issueBody())
	return err
}

func (t tracker) close(ctx context.Context, res *Result, comment string) error {
	if _, err := t.gh(ctx, "issue", "close", strconv.Itoa(res.Issue), "--comment", comment); err != nil {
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
