package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"
)

// github points gh at a server that lists its issues in issues.txt. gh speaks
// plain HTTP to github.localhost, and every request goes to the server as a proxy.
func github(ts *testscript.TestScript, _ bool, _ []string) {
	server := httptest.NewServer(&fakeGitHub{listing: ts.MkAbs("issues.txt")})
	ts.Defer(server.Close)
	ts.Setenv("HTTP_PROXY", server.URL)
	ts.Setenv("HTTPS_PROXY", server.URL)
	ts.Setenv("GH_HOST", "github.localhost")
	ts.Setenv("GH_REPO", "github.localhost/shop/till")
	ts.Setenv("GH_TOKEN", "unused")
	ts.Setenv("GH_NO_UPDATE_NOTIFIER", "1")
	ts.Setenv("DO_NOT_TRACK", "1")
}

type fakeGitHub struct {
	mu      sync.Mutex
	listing string
	issues  []*fakeIssue
}

type fakeIssue struct {
	ID     string `json:"id"`
	Number int    `json:"number"`
	Title  string `json:"title"`
	Body   string `json:"body"`
	State  string `json:"state"`
}

type graphQLRequest struct {
	Query     string
	Variables struct {
		Number int
		Input  struct{ ID, IssueID, Title, Body string }
	}
}

const fakeRepository = "http://github.localhost/shop/till"

func (g *fakeGitHub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	g.mu.Lock()
	defer g.mu.Unlock()
	var request graphQLRequest
	if json.NewDecoder(r.Body).Decode(&request) != nil {
		fmt.Fprint(w, `{"installed_version": "3.20.0"}`) // all that gh asks of the REST API
		return
	}
	data := g.answer(request)
	var listing strings.Builder
	for _, issue := range g.issues {
		fmt.Fprintln(&listing, issue.Number, issue.State, issue.Title)
	}
	if err := os.WriteFile(g.listing, []byte(listing.String()), 0o666); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"data": %s}`, data)
}

func (g *fakeGitHub) answer(request graphQLRequest) string {
	asks := func(text string) bool { return strings.Contains(request.Query, text) }
	input := request.Variables.Input
	target, _ := strconv.Atoi(cmp.Or(input.IssueID, input.ID))
	switch {
	case asks("__type("), asks("addComment"):
		return "{}"
	case asks("createIssue"):
		number := len(g.issues) + 1
		issue := &fakeIssue{ID: strconv.Itoa(number), Number: number, Title: input.Title, Body: input.Body, State: "OPEN"}
		g.issues = append(g.issues, issue)
		return fmt.Sprintf(`{"createIssue": {"issue": {"url": "%s/issues/%d"}}}`, fakeRepository, number)
	case asks("updateIssue"):
		g.issues[target-1].Title = input.Title
		return "{}"
	case asks("closeIssue"):
		g.issues[target-1].State = "CLOSED"
		return "{}"
	case asks("search("):
		open := slices.DeleteFunc(slices.Clone(g.issues), func(issue *fakeIssue) bool { return issue.State != "OPEN" })
		nodes, _ := json.Marshal(open)
		return fmt.Sprintf(`{"repository": {"hasIssuesEnabled": true}, "search": {"nodes": %s}}`, nodes)
	case request.Variables.Number > 0:
		issue, _ := json.Marshal(g.issues[request.Variables.Number-1])
		return fmt.Sprintf(`{"repository": {"hasIssuesEnabled": true, "issue": %s}}`, issue)
	}
	return fmt.Sprintf(`{"repository": {"id": "R", "name": "till", "owner": {"login": "shop"}, "url": %q,
		"hasIssuesEnabled": true}}`, fakeRepository)
}
