package dev.landed;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.landed.store.Tx;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The package rules of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses MAIN =
            new ClassFileImporter().importPaths("target/classes/dev/landed", "target/simulator-classes");

    /** The packages of plain values and pure functions, which all but the simulator and the demo may use. */
    private static final String VALUES = "text time table check trigger";

    private static final Map<String, String> MAY_USE = Map.ofEntries(
            Map.entry("text", "time"),
            Map.entry("time", ""),
            Map.entry("table", "text time"),
            Map.entry("check", "text time table"),
            Map.entry("trigger", VALUES),
            Map.entry("json", VALUES),
            Map.entry("event", VALUES + " json"),
            Map.entry("yaml", VALUES),
            Map.entry("template", VALUES + " json yaml event"),
            Map.entry("job", VALUES + " yaml event template"),
            Map.entry("log", VALUES + " job store"),
            Map.entry("http", VALUES + " yaml"),
            Map.entry("kafka", VALUES + " yaml event destination"),
            Map.entry("destination", VALUES + " yaml event template http kafka"),
            Map.entry("launcher", VALUES + " json yaml event template job http"),
            Map.entry("config", VALUES + " yaml event template job kafka destination launcher"),
            Map.entry("snowflake", VALUES + " json yaml config"),
            Map.entry("store", VALUES + " json yaml event job destination config"),
            Map.entry("run", VALUES + " log event template job destination config store"),
            Map.entry("watch", VALUES + " log yaml event job destination config snowflake store run operator"),
            Map.entry("delivery", VALUES + " log yaml event destination config store"),
            Map.entry("operator", VALUES + " json yaml event job destination config store run"),
            Map.entry("api", VALUES + " log yaml event job destination config store operator"),
            Map.entry(
                    "daemon",
                    VALUES + " log yaml event job kafka destination config snowflake store run watch delivery operator api"),
            Map.entry("doctor", VALUES + " yaml event template job destination config snowflake store watch delivery"),
            Map.entry("replay", VALUES + " job config snowflake"),
            Map.entry("dbt", VALUES + " yaml config"),
            Map.entry("simulator", ""),
            Map.entry("demo", "simulator time"));

    @Test
    void eachPackageUsesOnlyWhatItMay() {
        MAY_USE.forEach((user, used) -> noClasses()
                .that()
                .resideInAPackage(within(user))
                .should()
                .dependOnClassesThat(resideInAPackage("dev.landed..")
                        .and(DescribedPredicate.not(resideInAnyPackage(all(user + " " + used)))))
                .check(MAIN));
    }

    @Test
    void onlyAlertsTakeTheOperatorsWords() {
        noClasses()
                .that()
                .resideInAPackage(within("watch"))
                .and()
                .resideOutsideOfPackage(within("watch.alert"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(within("operator"))
                .check(MAIN);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(MAIN.stream().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
                .filteredOn(name -> !name.equals("package-info"))
                .doesNotHaveDuplicates();
    }

    @Test
    void everyPackageHasARule() {
        classes()
                .should()
                .resideInAnyPackage(all("cli " + String.join(" ", MAY_USE.keySet())))
                .check(MAIN);
    }

    @Test
    void theRuleNeedsOnlyTheJdkAndACronParserAndHasNoClock() {
        classes()
                .that()
                .resideInAnyPackage(all(VALUES))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.landed..", "java..", "org.jspecify..", "com.cronutils..", "")
                .check(MAIN);
        noClasses()
                .that()
                .resideInAnyPackage(all(VALUES + " event run watch store operator"))
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(MAIN);
    }

    /** Any other class would see only the variables that are left after they have been hidden from the libraries. */
    @Test
    void oneClassReadsTheWholeEnvironment() {
        noClasses()
                .that()
                .doNotHaveFullyQualifiedName("dev.landed.cli.Environment")
                .should()
                .callMethod(System.class, "getenv")
                .check(MAIN);
    }

    /** What a team's file may read is decided in yaml. These three read for keys that only the main file has. */
    @Test
    void aKeyReadsFilesOnlyThroughItsValue() {
        noClasses()
                .that()
                .resideInAnyPackage(all("config destination launcher job template http"))
                .and()
                .haveNameNotMatching(".*\\.(HttpSection|StoreSection|Cluster)")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.nio\\.file\\.Files|java\\.io\\.File(InputStream|Reader)?")
                .check(MAIN);
    }

    @Test
    void sqlAndQuarkusStayWhereTheyBelong() {
        noClasses()
                .that()
                .resideOutsideOfPackages(all("store snowflake simulator demo"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "org.jdbi..")
                .check(MAIN);
        noClasses()
                .that()
                .resideOutsideOfPackages(all("api daemon cli"))
                .should()
                .dependOnClassesThat(resideInAnyPackage("io.quarkus..", "jakarta..")
                        .and(DescribedPredicate.not(resideInAPackage("jakarta.inject"))))
                .check(MAIN);
    }

    @Test
    void theApiReachesTheStoreOnlyThroughTheOperator() {
        noClasses()
                .that()
                .resideInAPackage(within("api"))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Tx.class)
                .check(MAIN);
    }

    private static String[] all(String names) {
        return Stream.of(names.strip().split(" ", -1))
                .map(ArchitectureTest::within)
                .toArray(String[]::new);
    }

    private static String within(String name) {
        return "dev.landed." + name + "..";
    }
}
