package dev.landed.poll;

import dev.landed.stage.WatchList;
import dev.landed.stage.WatchedTable;
import java.util.List;

/** A stage that is told of each read that has ended. */
public interface ReadListener {

    /** Names the watched tables that read differently now. After a failure or a recovery, that is all of the scope's. */
    void read(WatchList watchList, ScopePoller poller, List<WatchedTable> changed);
}
