// Package store holds the shop's queries.
package store

import (
	"context"
	"database/sql"
	"time"
)

// Carts are kept for a day (ADR-2).
const cartLife = 24 * time.Hour

// DeleteOldCarts deletes the carts that were abandoned.
func DeleteOldCarts(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, "DELETE FROM carts WHERE changed < ?", time.Now().Add(-cartLife))
	return err
}
