package dev.landed.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * How the rows of one table are read. A row that cannot be is left out and noted, so that it holds up nothing else and
 * becomes a problem that names it.
 *
 * @param key the column by which a person finds the row
 * @param repair a statement, without its WHERE, that lets Landed go on without what the row said
 */
public record StoredRow<T>(String table, String key, Reader<T> reader, String repair) {
    public interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** A row that could not be read, by the text of its key. */
    public record Damaged(String table, String key) {}

    public List<T> select(Tx tx, String sql, Object... values) {
        return present(Sql.query(tx.handle(), sql, values, row -> read(tx, row)));
    }

    /** See {@link Sql#byKeys}. */
    public List<T> byKeys(Tx tx, String sql, Collection<?> keys) {
        return byKeys(tx, sql, List.of(), keys);
    }

    public List<T> byKeys(Tx tx, String sql, List<?> leading, Collection<?> keys) {
        return present(Sql.byKeys(tx.handle(), sql, leading, keys, (row, context) -> read(tx, row)));
    }

    public Optional<T> read(Tx tx, ResultSet row) throws SQLException {
        try {
            return Optional.of(reader.read(row));
        } catch (SQLException | RuntimeException e) {
            tx.noteDamaged(new Damaged(table, row.getString(key)));
            return Optional.empty();
        }
    }

    /** Whether the row is there, and still cannot be read. */
    public boolean damaged(Tx tx, String keyText) {
        String sql = "SELECT * FROM %s WHERE CAST(%s AS TEXT) = ?".formatted(table, key);
        return Sql.query(tx.handle(), sql, new Object[] {keyText}, row -> read(tx, row)).stream()
                .anyMatch(Optional::isEmpty);
    }

    public String nextStep(String keyText) {
        return "Restore that row from a backup. Or, to go on without what it said, run this in the store: %s WHERE %s = '%s'"
                .formatted(repair, key, keyText.replace("'", "''"));
    }

    private static <T> List<T> present(List<Optional<T>> rows) {
        List<T> present = new ArrayList<>(rows.size());
        rows.forEach(row -> row.ifPresent(present::add));
        return present;
    }
}
