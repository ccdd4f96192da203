/** What a trigger asks of its tables' rows, and the SQL that counts the rows that fall short. */
@NullMarked
package dev.landed.check;

import org.jspecify.annotations.NullMarked;
