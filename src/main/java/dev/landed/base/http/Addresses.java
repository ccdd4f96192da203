package dev.landed.base.http;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HexFormat;
import java.util.List;

/** Which addresses Landed does not call. Private and loopback addresses are normal for a cluster, and allowed. */
final class Addresses {
    /** Metadata services outside the link-local ranges, as hexadecimal prefixes. */
    private static final List<String> METADATA_V4 = List.of(
            "646464c8", // 100.100.100.200, Alibaba
            "a83f8110", // 168.63.129.16, Azure
            "c00000c0"); // 192.0.0.192, Oracle

    private static final List<String> METADATA_V6 = List.of(
            "fd000ec2", // fd00:ec2::/32, AWS
            "fd2000ce00000000", // fd20:ce::/64, Google
            "fd0000c100000000"); // fd00:c1::/64, Oracle

    /** IPv6 prefixes that end in an IPv4 address: compatible, mapped and NAT64. */
    private static final List<String> CARRYING_V4 =
            List.of("000000000000000000000000", "00000000000000000000ffff", "0064ff9b0000000000000000");

    private static final String LINK_LOCAL_V4 = "a9fe";

    private Addresses() {}

    /** Whether the address is link-local or a cloud's metadata service. It looks at the bytes alone. */
    static boolean refused(InetAddress address) {
        String hex = HexFormat.of().formatHex(address.getAddress());
        if (hex.length() == 8 || CARRYING_V4.stream().anyMatch(hex::startsWith)) {
            String v4 = hex.substring(hex.length() - 8);
            return v4.startsWith(LINK_LOCAL_V4) || METADATA_V4.contains(v4);
        }
        return address.isLinkLocalAddress() || METADATA_V6.stream().anyMatch(hex::startsWith);
    }

    /** The addresses, if none of them is refused. */
    static List<InetAddress> allowed(String host, List<InetAddress> addresses) throws Refused {
        for (InetAddress address : addresses) {
            if (refused(address)) {
                throw new Refused(host + " is " + address.getHostAddress()
                        + ", a link-local or cloud metadata address, which Landed does not call");
            }
        }
        return addresses;
    }

    static final class Refused extends UnknownHostException {
        private static final long serialVersionUID = 1;

        Refused(String message) {
            super(message);
        }
    }
}
