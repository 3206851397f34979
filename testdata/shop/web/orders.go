// Package web serves the pages of a shop, which is invented to show what adrvet finds.
package web

import (
	"database/sql"
	"fmt"
	"net/http"
)

// CountOrders serves the number of orders.
func CountOrders(db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var count int
		if err := db.QueryRowContext(r.Context(), "SELECT count(*) FROM orders").Scan(&count); err != nil {
			http.Error(w, "the orders could not be counted", http.StatusInternalServerError)
			return
		}
		_, _ = fmt.Fprintln(w, count)
	}
}
