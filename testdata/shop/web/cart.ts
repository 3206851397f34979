import { Pool } from "pg";

const pool = new Pool();

export async function emptyCart(id: string): Promise<void> {
  await pool.query("DELETE FROM carts WHERE id = $1", [id]);
}
