package dev.landed.base.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Literal addresses only: nothing here resolves a name or opens a connection. */
class AddressesTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "169.254.169.254",
                "169.254.170.2",
                "100.100.100.200",
                "168.63.129.16",
                "192.0.0.192",
                "fe80::1",
                "fd00:ec2::254",
                "fd00:ec2::23",
                "fd20:ce::254",
                "::ffff:169.254.169.254",
                "::169.254.169.254",
                "64:ff9b::a9fe:a9fe"
            })
    void linkLocalAndMetadataAddressesAreRefused(String literal) throws Exception {
        assertThat(Addresses.refused(InetAddress.getAllByName(literal)[0])).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.1",
                "::1",
                "10.96.0.1",
                "172.16.0.1",
                "192.168.1.1",
                "100.64.0.1",
                "169.253.0.1",
                "fd12:3456::1",
                "2001:db8::a9fe:a9fe"
            })
    void clusterAddressesAreNormal(String literal) throws Exception {
        assertThat(Addresses.refused(InetAddress.getAllByName(literal)[0])).isFalse();
    }

    @Test
    void oneRefusedAddressRefusesTheName() throws Exception {
        List<InetAddress> mixed =
                List.of(InetAddress.getLoopbackAddress(), InetAddress.getAllByName("169.254.169.254")[0]);
        assertThatThrownBy(() -> Addresses.allowed("hooks.example", mixed))
                .hasMessageContaining("hooks.example is 169.254.169.254");
    }
}
