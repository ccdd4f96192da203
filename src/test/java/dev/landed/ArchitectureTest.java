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
import dev.landed.check.CheckResult;
import dev.landed.check.CheckRule;
import dev.landed.check.DataCheck;
import dev.landed.check.Quality;
import dev.landed.check.QualitySection;
import dev.landed.deadline.Deadline;
import dev.landed.deadline.DeadlineRule;
import dev.landed.deadline.DeadlineSection;
import dev.landed.event.RunKey;
import dev.landed.store.Tx;
import dev.landed.trigger.Cursor;
import dev.landed.trigger.Rule;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The package rules of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses MAIN =
            new ClassFileImporter().importPaths("target/classes/dev/landed", "target/simulator-classes");

    /** A package may use those before it. The simulator and the demo are a program of their own. */
    private static final List<String> ORDER =
            List.of(("base store snowflake problem trigger event stage poll check delivery job deadline cause"
                            + " config explain alert retention watch operator web daemon doctor replay dbt cli")
                    .split(" ", -1));

    /** A trigger or a job holds its checks and its deadline, so it may name their settings and their results. */
    private static final DescribedPredicate<JavaClass> SETTINGS = JavaClass.Predicates.belongToAnyOf(
            Quality.class,
            QualitySection.class,
            DataCheck.class,
            CheckResult.class,
            Deadline.class,
            DeadlineSection.class);

    @Test
    void aPackageUsesOnlyThoseBeforeIt() {
        for (String user : ORDER) {
            String earlier = String.join(" ", ORDER.subList(0, ORDER.indexOf(user) + 1));
            noClasses()
                    .that()
                    .resideInAPackage(within(user))
                    .should()
                    .dependOnClassesThat(resideInAPackage("dev.landed..")
                            .and(DescribedPredicate.not(
                                    resideInAnyPackage(all(earlier)).or(SETTINGS))))
                    .check(MAIN);
        }
        classes()
                .should()
                .resideInAnyPackage(all("simulator demo " + String.join(" ", ORDER)))
                .check(MAIN);
    }

    @Test
    void theSimulatorOwesNothingToTheDaemon() {
        noClasses()
                .that()
                .resideInAPackage(within("simulator"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(all(String.join(" ", ORDER)))
                .check(MAIN);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(MAIN.stream().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
                .filteredOn(name -> !name.equals("package-info"))
                .doesNotHaveDuplicates();
    }

    @Test
    void theRulesArePure() {
        noClasses()
                .that()
                .belongToAnyOf(Rule.class, CheckRule.class, DeadlineRule.class, RunKey.class, Cursor.class)
                .should()
                .dependOnClassesThat(
                        DescribedPredicate.not(resideInAnyPackage("dev.landed..", "java..", "org.jspecify..", ""))
                                .or(resideInAPackage(within("store"))))
                .check(MAIN);
    }

    @Test
    void theFeaturesAreToldTheTime() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        all(
                                "store problem trigger event stage poll check job deadline cause explain alert retention watch operator"))
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(MAIN);
    }

    /** What a team's file may read is decided in yaml. These three read for keys that only the main file has. */
    @Test
    void aKeyReadsFilesOnlyThroughItsValue() {
        noClasses()
                .that()
                .resideInAnyPackage(all("config trigger event check delivery job deadline base.http"))
                .and()
                .haveNameNotMatching(".*\\.(HttpSection|ClientSettings|Cluster)")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.nio\\.file\\.Files|java\\.io\\.File(InputStream|Reader)?")
                .check(MAIN);
    }

    @Test
    void onlyTheOuterPackagesKnowQuarkus() {
        noClasses()
                .that()
                .resideOutsideOfPackages(all("web daemon cli"))
                .should()
                .dependOnClassesThat(resideInAnyPackage("io.quarkus..", "jakarta..")
                        .and(DescribedPredicate.not(resideInAPackage("jakarta.inject"))))
                .check(MAIN);
    }

    @Test
    void sqlStaysInTheFeatureThatOwnsIt() {
        classes()
                .that(DescribedPredicate.describe(
                        "use JDBC",
                        (JavaClass type) -> type.getDirectDependenciesFromSelf().stream()
                                .anyMatch(used ->
                                        used.getTargetClass().getPackageName().matches("(java\\.sql|org\\.jdbi).*"))))
                .should()
                .resideInAnyPackage(
                        all(
                                "store snowflake problem trigger event poll check delivery job deadline cause alert retention watch simulator demo"))
                .check(MAIN);
    }

    @Test
    void theApiOpensNoTransaction() {
        noClasses()
                .that()
                .resideInAPackage(within("web"))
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
